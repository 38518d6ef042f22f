//! A knight against a golem and its minions. It plays itself until you press a key.
//!
//! ```sh
//! cargo run -p health-bevy --example arena --features arena
//! ```
//!
//! With `-- --screenshot FILE` it plays a few seconds, saves a picture and exits.

mod art;
mod fight;
mod hud;
mod screenshot;
mod units;

use bevy::prelude::*;
use health_bevy::prelude::*;
use units::{Golem, Knight, Minion};

fn main() -> AppExit {
    let window = Window { title: "health-bevy arena".into(), ..default() };
    let mut app = App::new();
    app.add_plugins(
        DefaultPlugins
            .set(WindowPlugin { primary_window: Some(window), ..default() })
            .set(ImagePlugin::default_nearest()),
    )
    .add_plugins((
        HealthPlugin::<Knight>::new(FixedUpdate),
        HealthPlugin::<Golem>::new(FixedUpdate),
        HealthPlugin::<Minion>::new(FixedUpdate),
        HealthVisualsPlugin,
    ))
    .add_plugins((art::plugin, units::plugin, fight::plugin, hud::plugin));

    match &std::env::args().skip(1).collect::<Vec<_>>()[..] {
        [] => {}
        [flag, path] if flag == "--screenshot" => screenshot::take(&mut app, path.clone()),
        _ => {
            eprintln!("usage: arena [--screenshot FILE]");
            return AppExit::error();
        }
    }
    app.run()
}
