//! A vote's board with a bar chart of its votes. Every move that got a vote has its row.

use super::activity::Answers;
use crate::class::{Candidate, Vote};
use crate::game::ruleset::Reasoning;
use crate::game::{Move, Size};
use crate::text::capital;
use crate::ui::page::{
    Block, Cell, ColumnKind, Picture, Scene, Table, Telling, Tone, Toned, VoteBar, board,
    first_that_fits, group, picture, section, side_by_side, stack,
};

/// No window has room for more rows of large letters.
const MAX_LARGE_ROWS: usize = 8;

pub struct VoteTally<'a> {
    pub vote: &'a Vote,
    pub answers: Answers,
    /// The vote's board.
    pub scene: Scene<'a>,
}

impl<'a> VoteTally<'a> {
    pub fn small(&self, pointed: Option<Move>) -> Block<'a> {
        let tally = self.vote.tally();
        let pointed = tally
            .iter()
            .position(|it| Some(&it.made) == pointed.as_ref());
        self.under_the_board(self.table(&tally, 0).pointing_at(pointed).into())
    }

    /// With as many rows in large letters as there is room for, the most popular first.
    pub fn large(&self) -> Block<'a> {
        let tally = self.vote.tally();
        // Moves with as many votes have letters of one size.
        let splits_no_tie = |&large: &usize| {
            large == 0
                || tally
                    .get(large)
                    .is_none_or(|next| next.votes != tally[large - 1].votes)
        };
        let with_large = |large: usize| {
            let bars = tally[..large].iter().map(|it| self.bar(it, &tally));
            group([
                picture(Picture::Votes(bars.collect())),
                self.table(&tally, large).into(),
            ])
        };
        let counts = (0..=tally.len().min(MAX_LARGE_ROWS))
            .rev()
            .filter(splits_no_tie);
        let under = self.under_the_board(first_that_fits(counts.map(with_large)));
        if tally.is_empty() || tally.len() > MAX_LARGE_ROWS {
            return under;
        }
        let chart = stack([section(self.title(), with_large(tally.len()))]);
        first_that_fits([side_by_side([self.board(), chart]), under])
    }

    fn board(&self) -> Block<'a> {
        board(self.scene.clone(), Telling::News)
    }

    /// The board gives way to the votes.
    fn under_the_board(&self, votes: Block<'a>) -> Block<'a> {
        if !self.vote.has_votes() {
            return self.board();
        }
        group([self.board().decoration(), section(self.title(), votes)])
    }

    fn title(&self) -> &'static str {
        if self.vote.is_repeated() {
            "Votes, the second time"
        } else {
            "Votes"
        }
    }

    fn tone(&self, candidate: &Candidate) -> Tone {
        match self.answers {
            Answers::Shown if self.vote.game.now().wins(&candidate.made) => Tone::Good,
            Answers::Shown => Tone::Muted,
            Answers::Hidden => Tone::Accent,
        }
    }

    fn bar(&self, candidate: &Candidate, tally: &[Candidate]) -> VoteBar {
        let (position, made) = (self.vote.game.position(), &candidate.made);
        let takes_chips = matches!(
            position.piles()[made.pile].reasoning(),
            Reasoning::Binary | Reasoning::Backward
        ) && matches!(made.to, Size::One(_));
        VoteBar {
            label: match position.piles() {
                _ if !takes_chips => capital(&position.words(made)),
                [_] => format!("Take {}", position.taken_by(made)),
                _ => format!("Take {}, pile {}", position.taken_by(made), made.pile + 1),
            },
            votes: candidate.votes,
            before: candidate.before,
            // The leader is first in the tally.
            share: candidate.votes as f64 / tally[0].votes.max(1) as f64,
            tone: self.tone(candidate),
        }
    }

    /// All but the first `skipped` of the tally.
    fn table(&self, tally: &[Candidate], skipped: usize) -> Table<'a> {
        use ColumnKind::{Meter, Number, Words};
        let mut table = Table::data([
            Words.into(),
            Number.into(),
            Number.into(),
            Words.into(),
            Words.optional(),
            Meter.optional(),
        ]);
        for candidate in &tally[skipped..] {
            let VoteBar {
                votes,
                before,
                share,
                tone,
                ..
            } = self.bar(candidate, tally);
            let if_best = |words: &str| Cell::from((tone == Tone::Good).then(|| words.good()));
            table.add([
                capital(&self.vote.game.position().words(&candidate.made)).into(),
                before.map(|before| format!("{before} →").muted()).into(),
                votes.toned(tone).into(),
                if_best("✓"),
                if_best("best"),
                Cell::Meter(share, tone),
            ]);
        }
        table
    }
}
