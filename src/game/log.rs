//! A battle in sentences, with a summary at the end of each round.

use std::ops::Range;

use super::{Explained, LineKind, Losses, Report};

#[derive(Clone, Debug, Default)]
pub struct Log {
    lines: Vec<Report>,
    /// By line: how many events came before the one that it tells of.
    origins: Vec<usize>,
    events: usize,
    /// Those of the round in play.
    losses: Losses,
    news: Vec<Report>,
    /// The round in play, unless the battle has yet to begin or is over.
    round: Option<u16>,
    /// The last round that has ended, and where its summary is among the lines.
    summary: Option<(u16, Range<usize>)>,
}

impl Log {
    /// Of a battle that begins in that state.
    pub fn new<R: Explained>(opening: &R::State) -> Self {
        let round = Some(R::round(opening)).filter(|&round| round > 0);
        let lines = Vec::from_iter(round.map(|round| Report::round(R::ROUND, round)));
        Self { origins: vec![0; lines.len()], lines, round, ..Self::default() }
    }

    pub fn lines(&self) -> &[Report] {
        &self.lines
    }

    /// The place, among all the battle's events, of the one that gave that line.
    pub fn origin(&self, line: usize) -> Option<usize> {
        self.origins.get(line).copied()
    }

    /// The last round that has ended, with its summary.
    pub fn last_summary(&self) -> Option<(u16, &[Report])> {
        self.summary.clone().map(|(round, lines)| (round, &self.lines[lines]))
    }

    /// Returns the event's own line, if it has one.
    pub fn add<R: Explained>(&mut self, view: &R::State, event: &R::Event) -> Option<&Report> {
        self.events += 1;
        R::note_losses(view, event, &mut self.losses);
        let line = R::report(view, event)?;
        match line.kind {
            LineKind::Round(round) => {
                self.end_round::<R>(view);
                self.round = Some(round);
            }
            LineKind::Verdict => self.end_round::<R>(view),
            LineKind::News if self.news.iter().any(|known| known.text == line.text) => {}
            LineKind::News => self.news.push(Report {
                kind: LineKind::Summary,
                roll: None,
                working: None,
                ..line.clone()
            }),
            LineKind::Plain | LineKind::Story | LineKind::Summary => {}
        }
        self.lines.push(line);
        self.origins.resize(self.lines.len(), self.events - 1);
        self.lines.last()
    }

    fn end_round<R: Explained>(&mut self, view: &R::State) {
        let Some(round) = self.round.take() else { return };
        let first = self.lines.len();
        self.lines.append(&mut self.news);
        self.lines.extend(std::mem::take(&mut self.losses).summary(|unit| R::who(view, unit)));
        if self.lines.len() == first {
            self.lines.push(Report {
                kind: LineKind::Summary,
                ..Report::heading(R::QUIET_ROUND.to_owned())
            });
        }
        self.summary = Some((round, first..self.lines.len()));
    }
}
