//! UI bars for the knight and the golem, a combat log and the keys.

use crate::units::{Golem, Knight, foe_style, spawn_all};
use bevy::prelude::*;
use health_bevy::prelude::*;
use health_pipeline::prelude::*;
use std::collections::VecDeque;

const DIM: Color = Color::srgb(0.68, 0.70, 0.78);
const KEYS: &str =
    "WASD   move\nSpace  sword\nE      poison\nQ      potion\nTab    shield debugger";

#[derive(Component, Default)]
struct CombatLog(VecDeque<String>);

pub(crate) fn plugin(app: &mut App) {
    app.add_systems(Startup, spawn.after(spawn_all))
        .add_systems(Update, log)
        .add_observer(obituary);
}

fn spawn(
    knight: Single<Entity, With<Knight>>,
    golem: Single<Entity, With<Golem>>,
    mut commands: Commands,
) {
    let panel = |edges: UiRect| {
        let UiRect { left, right, top, bottom } = edges;
        let node = Node {
            position_type: PositionType::Absolute,
            flex_direction: FlexDirection::Column,
            row_gap: px(6),
            padding: UiRect::all(px(12)),
            border_radius: BorderRadius::all(px(6)),
            ..Node { left, right, top, bottom, ..default() }
        };
        (node, BackgroundColor(Color::srgba(0.05, 0.05, 0.09, 0.8)))
    };
    let (gap, free) = (px(16), Val::Auto);

    let frames = [
        ("KNIGHT", *knight, BarStyle::default(), UiRect::new(gap, free, gap, free)),
        ("STONE GOLEM", *golem, foe_style(), UiRect::new(free, gap, gap, free)),
    ];
    for (name, unit, style, edges) in frames {
        let font = TextFont::from_font_size(16.);
        let style = BarStyle { text: BarText::CurrentOfMax, hide_when_dead: false, font, ..style };
        let title = (Text::new(name), style.font.clone());
        let size = Node { width: px(400), height: px(28), ..default() };
        commands.spawn((
            panel(edges),
            children![title, (HealthBar::new(unit).with_style(style), size)],
        ));
    }

    let small = (TextFont::from_font_size(13.), TextColor(DIM));
    let keys = (Text::new(KEYS), small.clone());
    commands.spawn((panel(UiRect::new(gap, free, free, gap)), children![keys]));
    let size = Node { width: px(260), height: px(78), ..default() };
    let log = (Text::default(), CombatLog::default(), small, size);
    commands.spawn((panel(UiRect::new(free, gap, free, gap)), children![log]));
}

impl CombatLog {
    fn add(&mut self, line: String) -> Text {
        self.0.push_back(line);
        self.0.drain(..self.0.len().saturating_sub(5));
        Text(self.0.make_contiguous().join("\n"))
    }
}

fn log(
    mut messages: MessageReader<HealthMessage>,
    names: Query<&Name>,
    log: Single<(&mut CombatLog, &mut Text)>,
) {
    let (mut log, mut text) = log.into_inner();
    for &HealthMessage { entity, event } in messages.read() {
        let Ok(name) = names.get(entity) else { continue };
        *text = log.add(match event {
            HealthEvent::Damaged { amount, tags, .. } if tags.contains(DamageTag::CRIT) => {
                format!("{name} loses {amount} to a crit")
            }
            HealthEvent::ShieldBroken { shield } => format!("{name}'s {shield} breaks"),
            HealthEvent::EffectStarted { .. } => format!("{name} is poisoned"),
            HealthEvent::Revived { .. } => format!("{name} rises again"),
            _ => continue,
        });
    }
}

/// An observer, because a slime is gone by the time its messages are read.
fn obituary(died: On<Died>, names: Query<&Name>, log: Single<(&mut CombatLog, &mut Text)>) {
    let (mut log, mut text) = log.into_inner();
    let name = |entity: Option<Entity>| Some(names.get(entity?).ok()?.as_str());
    let [killer, victim] = [died.killer(), Some(died.entity)].map(|it| name(it).unwrap_or("Fate"));
    *text = log.add(format!("{killer} slays {victim}"));
}
