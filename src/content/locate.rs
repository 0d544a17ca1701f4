//! Finding the line of a file that a refusal is about.

/// The line, from 1, reached by following the "names" and `fields` in `cause` through the text.
pub fn line(text: &str, cause: &str) -> Option<usize> {
    let lines: Vec<_> = text
        .lines()
        .map(|line| if line.trim_start().starts_with("//") { "" } else { line })
        .collect();
    let after = |start: usize, form: &str| {
        lines.iter().skip(start).position(|line| line.contains(form)).map(|place| start + place)
    };
    let cause = cause.split("; did you mean").next()?;
    let (mut found, mut pieces) = (None, cause.split_inclusive(['"', '`']).skip(1).step_by(2));
    // Of two with one name, it is the second that is the mistake.
    let again = cause.contains("are named").then(|| pieces.clone().last()).flatten();
    for (clue, skip) in pieces.by_ref().map(|clue| (clue, 0)).chain(again.map(|clue| (clue, 1))) {
        let forms = match clue.strip_suffix('`') {
            Some(field) => vec![format!("{field}:")],
            // The last is for a roster, whose names have no quotes.
            None => vec![format!("name: \"{clue}"), format!("\"{clue}"), clue.replace('"', "")],
        };
        let from = |form: &String| after(found.map_or(0, |line| line + skip), form);
        // What a field holds is on its own line or soon after, wherever the name is defined.
        let next = match found {
            None => forms.iter().find_map(from),
            Some(_) => forms.iter().take(2).filter_map(from).min(),
        };
        found = next.or(found);
    }
    found.map(|line| line + 1)
}
