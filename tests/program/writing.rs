//! No command that writes a file destroys another.

use std::{
    fs::{self, File, Permissions},
    io::Read,
    os::unix::fs::{FileTypeExt, PermissionsExt, symlink},
    process::Command,
};

use tempfile::{TempDir, tempdir};

use crate::{complaint, json, starboard};

/// Each is followed by the file to write.
const WRITERS: [&str; 5] = [
    "run m.ron --save",
    "sim m.ron --battles 2 --save",
    "sim m.ron --battles 2 --csv",
    "sheets m.ron",
    "export m.ron",
];

fn with_scenario() -> TempDir {
    let folder = tempdir().unwrap();
    json(folder.path(), "export battle-cry/corsair-duel m.ron");
    folder
}

#[test]
fn no_command_writes_over_a_file_that_it_uses_by_any_name() {
    let folder = with_scenario();
    let at = folder.path();
    json(at, "export battle-cry/house-rules rules.ron");
    symlink("m.ron", at.join("link.ron")).unwrap();
    fs::copy(at.join("m.ron"), at.join("rules.ron.bak")).unwrap();
    let contents =
        || ["m.ron", "rules.ron", "rules.ron.bak"].map(|name| fs::read(at.join(name)).unwrap());
    let before = contents();
    let by_each_name =
        |writer| ["m.ron", "./m.ron", "link.ron"].map(|name| format!("{writer} {name}"));
    let others = [
        "sim battle-cry/mirror --versus m.ron --csv m.ron",
        "sim m.ron --csv both --save both",
        "export m.ron rules.ron --house-rules rules.ron",
        "run rules.ron.bak --save rules.ron",
    ];
    for command in WRITERS[..4].iter().flat_map(by_each_name).chain(others.map(str::to_owned)) {
        assert!(complaint(starboard(at, &command)).contains("also uses"), "{command}");
        assert!(contents() == before, "{command}");
    }
}

#[test]
fn a_read_only_file_a_folder_and_a_pipe_are_refused_and_left_as_they_are() {
    let folder = with_scenario();
    let at = folder.path();
    fs::write(at.join("kept"), "notes").unwrap();
    fs::set_permissions(at.join("kept"), Permissions::from_mode(0o444)).unwrap();
    fs::create_dir(at.join("folder")).unwrap();
    assert!(Command::new("mkfifo").arg(at.join("pipe")).status().unwrap().success());
    for writer in WRITERS {
        for (name, cause) in
            [("kept", "read-only"), ("folder", "not a file"), ("pipe", "not a file")]
        {
            let said = complaint(starboard(at, &format!("{writer} {name}")));
            assert!(said.contains(name) && said.contains(cause), "{writer}: {said}");
        }
    }
    assert_eq!(fs::read_to_string(at.join("kept")).unwrap(), "notes");
    assert!(at.join("pipe").metadata().unwrap().file_type().is_fifo());
    assert_eq!(fs::read_dir(at).unwrap().count(), 4, "nothing is left lying about");
}

#[test]
fn a_file_that_is_replaced_is_backed_up_and_keeps_its_links_and_permissions() {
    let folder = with_scenario();
    let at = folder.path();
    symlink("out", at.join("link")).unwrap();
    for writer in WRITERS {
        fs::write(at.join("out"), writer).unwrap();
        fs::set_permissions(at.join("out"), Permissions::from_mode(0o600)).unwrap();
        json(at, &format!("{writer} link"));
        assert_eq!(fs::read_to_string(at.join("out.bak")).unwrap(), writer);
        assert!(at.join("link").is_symlink() && at.join("out").metadata().unwrap().len() > 60);
        for name in ["out", "out.bak"] {
            assert_eq!(at.join(name).metadata().unwrap().permissions().mode() & 0o777, 0o600);
        }
    }
}

#[test]
fn rows_flow_into_a_pipe_that_is_being_read() {
    let folder = with_scenario();
    let pipe = folder.path().join("pipe");
    assert!(Command::new("mkfifo").arg(&pipe).status().unwrap().success());
    // With a writer in hand, opening it to read does not wait.
    let writer = File::options().read(true).write(true).open(&pipe).unwrap();
    let (mut reader, mut rows) = (File::open(&pipe).unwrap(), String::new());
    json(folder.path(), "sim m.ron --battles 3 --csv pipe");
    drop(writer);
    reader.read_to_string(&mut rows).unwrap();
    assert!(rows.starts_with("variant,battle") && rows.lines().count() == 4, "{rows}");
}
