//! Pictures that need a table of their own, which a second copy of the program draws.

use std::{
    env,
    ffi::OsString,
    io::{self, BufRead, BufReader},
    path::PathBuf,
    process::{Command, Stdio},
    sync::{Arc, Mutex},
};

use bevy::{
    prelude::*,
    tasks::{IoTaskPool, Task, futures::check_ready},
};

use super::{notice::Notice, screen_text};

pub fn plugin(app: &mut App) {
    app.add_systems(Update, report.run_if(resource_exists::<Export>));
}

#[derive(Resource)]
pub struct Export {
    task: Task<io::Result<PathBuf>>,
    /// The last line that the program has printed.
    said: Arc<Mutex<String>>,
}

impl Export {
    /// Runs the program with these arguments, and then `target`. It keeps `needed` until it has ended.
    pub fn begin(arguments: Vec<OsString>, target: PathBuf, needed: impl Send + 'static) -> Self {
        let said = Arc::new(Mutex::new("Drawing…".to_owned()));
        let last_line = said.clone();
        let run = async move {
            let mut program = Command::new(env::current_exe()?);
            program.args(arguments).arg(&target).stdout(Stdio::null()).stderr(Stdio::piped());
            // Two programs cannot share that file.
            program.env_remove(screen_text::VARIABLE);
            let (mut child, mut last) = (program.spawn()?, String::new());
            for line in
                child.stderr.take().into_iter().flat_map(|output| BufReader::new(output).lines())
            {
                last = line?;
                last_line.lock().iter_mut().for_each(|said| said.clone_from(&last));
            }
            let succeeded = child.wait()?.success();
            drop(needed);
            if succeeded { Ok(target) } else { Err(io::Error::other(last)) }
        };
        Self { task: IoTaskPool::get().spawn(run), said }
    }
}

fn report(mut commands: Commands, mut export: ResMut<Export>, mut notice: ResMut<Notice>) {
    match check_ready(&mut export.task) {
        Some(written) => {
            notice.exported(written);
            commands.remove_resource::<Export>();
        }
        None => export.said.lock().iter().for_each(|said| notice.keep_telling(said)),
    }
}
