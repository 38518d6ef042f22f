//! Plays the opening at a fixed frame rate, so that the picture is always the same.

use bevy::prelude::*;
use bevy::render::view::screenshot::{Screenshot, ScreenshotCaptured};
use bevy::time::TimeUpdateStrategy;
use core::time::Duration;

const FRAME: Duration = Duration::from_micros(62_500);
const FRAMES: u32 = 65;

pub(crate) fn take(app: &mut App, path: String) {
    let save = move |shot: On<ScreenshotCaptured>, mut exit: MessageWriter<AppExit>| -> Result {
        let picture = shot.image.clone().try_into_dynamic()?.to_rgb8();
        if picture.pixels().all(|pixel| pixel == picture.get_pixel(0, 0)) {
            return Err("the window is blank".into());
        }
        picture.save(&path).map_err(|error| format!("cannot write {path}: {error}"))?;
        exit.write(AppExit::Success);
        Ok(())
    };
    let shoot = |mut frame: Local<u32>, mut commands: Commands| {
        *frame += 1;
        if *frame == FRAMES {
            commands.spawn(Screenshot::primary_window());
        }
    };
    app.insert_resource(TimeUpdateStrategy::ManualDuration(FRAME))
        .add_systems(Update, shoot)
        .add_observer(save);
}
