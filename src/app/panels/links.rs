//! The links to a table, one at a time with its QR code.

use bevy_egui::egui::{Color32, Context, Label, Mesh, Rect, RichText, Sense, Ui, vec2};
use qrcode::QrCode;

use super::{
    invitation::ON_TRUST,
    people::{self, Presence},
};
use crate::{
    app::{
        theme,
        widgets::{self, Scrolling, muted},
    },
    game::{Lineup, Role},
    online::{
        Link,
        client::Guest,
        protocol::{Links, ToServer},
    },
};

fn link_of<'a>(role: Role, guest: &'a Guest, known: Option<&'a Links>) -> Option<&'a Link> {
    let replaced = guest.new_links.iter().find(|new| new.0 == role).map(|new| &new.1);
    replaced.or(known.and_then(|known| match role {
        Role::Player(seat) => known.seats.get(seat.index())?.as_ref(),
        Role::Watcher => Some(&known.watch),
        Role::Referee => Some(&known.referee),
    }))
}

/// `known` are those that the table was opened with. Returns whether it is finished with.
pub fn dialog(
    ctx: &Context,
    guest: &Guest,
    known: Option<&Links>,
    lineup: &Lineup,
    chosen: &mut Option<Role>,
) -> bool {
    let (own, mut closed) = (guest.role(), false);
    let roles = lineup.seats().map(Role::Player).chain([Role::Watcher, Role::Referee]);
    let is_offered = |&role: &Role| {
        role != own && (own == Role::Referee || link_of(role, guest, known).is_some())
    };
    let roles: Vec<_> = roles.filter(is_offered).collect();
    let dismissed = widgets::dialog(ctx, "Send a link", 640.0, |ui| {
        let Some(shown) = chosen.or(roles.first().copied()) else {
            ui.label("Whoever opened this table has its links, and its referee can make new ones.");
            return closed = ui.button("Close").clicked();
        };
        let link = link_of(shown, guest, known);
        widgets::halves(ui, |[left, right]| {
            widgets::dialog_body(ctx, 400.0).reaching(left, |ui| {
                for &role in &roles {
                    let state = role.seat().map_or("", |seat| Presence::of(guest, seat).in_words());
                    let ink = if role == shown { theme::SPACE } else { theme::MUTED };
                    let button =
                        widgets::choice(&people::name_of(guest, role, lineup).0, role == shown);
                    if widgets::wide(ui, |ui| {
                        ui.add(button.truncate().right_text(muted(state).color(ink)))
                    })
                    .clicked()
                    {
                        *chosen = Some(role);
                    }
                }
            });
            left.label(muted(match shown {
                Role::Player(_) => {
                    "Whoever has this link plays that seat. They paste it into Play online, or open it in a browser if the host has the web build."
                }
                Role::Watcher => "Watchers share this link, and see only what both sides know.",
                Role::Referee => "The referee sees every secret, and can edit the table.",
            }));
            match link {
                Some(link) => code(right, link),
                None => {
                    drop(right.label(muted("The server keeps no link that it could show again.")))
                }
            }
        });
        link.map(|link| {
            ui.add(Label::new(RichText::new(link.to_string()).size(13.0)).wrap().selectable(true))
        });
        ui.label(muted(ON_TRUST));
        ui.horizontal(|ui| {
            if let Some(link) =
                link.filter(|_| ui.add(widgets::filled("Copy the link", theme::BLUE)).clicked())
            {
                ctx.copy_text(link.to_string());
            }
            if own == Role::Referee
                && ui
                    .button("Replace the link")
                    .on_hover_text("The old one stops working.")
                    .clicked()
            {
                guest.send(&ToServer::ReplaceLink(shown));
            }
            closed = ui.button("Back to the battle").clicked();
        });
    });
    closed || dismissed
}

/// Dark on light, with the margin that a camera needs.
fn code(ui: &mut Ui, link: &Link) {
    const MARGIN: usize = 4;
    const SIDE: f32 = 250.0;
    let Ok(code) = QrCode::new(link.to_string()) else { return };
    let (width, scale) = (code.width(), ui.pixels_per_point());
    let across = (width + 2 * MARGIN) as f32;
    // Whole pixels, or the squares would blur into each other.
    let square = vec2(1.0, 1.0) * (SIDE * scale / across).floor().max(1.0) / scale;
    let (rect, _) = ui.allocate_exact_size(vec2(ui.available_width(), SIDE), Sense::hover());
    let corner = ((rect.center() - square * across / 2.0) * scale).round() / scale;
    let mut mesh = Mesh::default();
    mesh.add_colored_rect(Rect::from_min_size(corner, square * across), Color32::WHITE);
    for (place, colour) in code.to_colors().into_iter().enumerate() {
        let at = vec2((place % width + MARGIN) as f32, (place / width + MARGIN) as f32);
        if colour == qrcode::Color::Dark {
            mesh.add_colored_rect(
                Rect::from_min_size(corner + at * square, square),
                Color32::BLACK,
            );
        }
    }
    ui.painter().add(mesh);
}
