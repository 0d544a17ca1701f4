//! The buttons that save a lesson's pictures or handout, or a battle's film.

use std::{ffi::OsString, io};

use bevy::prelude::*;

use super::{Mode, Session};
use crate::app::{
    battle::KEPT_ELSEWHERE,
    panels::top_bar::Pressed,
    shell::{exporting::Export, notice::Notice, storage::Storage},
    tabletop::Tabletop,
};

pub fn begin<R: Tabletop>(
    mut commands: Commands,
    mut session: Session<R>,
    (storage, mut notice): (Res<Storage>, ResMut<Notice>),
    under_way: Option<Res<Export>>,
) {
    let (battle, screen, presentation) = session.parts();
    let is_export = |pressed: &mut Pressed| {
        matches!(pressed, Pressed::Pictures | Pressed::Handout | Pressed::Film)
    };
    let Some(pressed) = screen.actions.pressed.take_if(is_export).filter(|_| under_way.is_none())
    else {
        return;
    };
    let title = &R::lineup(battle.view()).title;
    let begun = || -> io::Result<Export> {
        let Mode::Lesson(lesson) = &presentation.mode else {
            let folder = tempfile::tempdir()?;
            let save = folder.path().join("battle.ron");
            let whole = battle.connection().branch(None);
            whole.ok_or_else(|| io::Error::other(KEPT_ELSEWHERE))?.save_as(&save)?;
            let arguments = vec!["replay".into(), save.into(), "--gif".into()];
            return Ok(Export::begin(arguments, storage.new_export(title, "gif")?, folder));
        };
        let (flag, ending) = if pressed == Pressed::Handout {
            ("--handout", "pdf")
        } else {
            ("--pictures", "pictures")
        };
        let arguments = ["lesson", &lesson.name, flag].map(OsString::from).into();
        Ok(Export::begin(arguments, storage.new_export(title, ending)?, ()))
    };
    match begun() {
        Ok(export) => commands.insert_resource(export),
        Err(cause) => notice.exported(Err(cause)),
    }
}
