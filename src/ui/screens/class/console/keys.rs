//! The keys that work at the console just now. The footer offers the next thing to do first.

use super::{Console, Pane};
use crate::class::{
    Activity, Assignment, Naming, PairsStage, Plan, QuizStage, Showing, Vote, VoteStage, Watch,
};
use crate::ui::Key;
use crate::ui::input::{Action, Binding, bind, console, keys};
use crate::ui::screens::live_match::reveal_binding;

const STUDENT: Binding = keys::ENTER.named("student", "Look, rename, and more");
const ROWS: Binding = keys::UP_DOWN.named("", "Choose a student");
const CAP_STAGE: Binding = keys::REVEAL.named("", "The most that their games show");
const CAP_HINTS: Binding = keys::HINT.named("", "How many hints they may have");
const REOPEN: Binding = keys::RETRY.named("reopen", "Open the quiz again");
const STEP_ON: Binding = bind(
    "→",
    &[(Key::Right, Action::Right)],
    "next step",
    "Take everyone a step on",
);
const STEP_BACK: Binding = bind(
    "←",
    &[(Key::Left, Action::Left)],
    "back",
    "Take everyone a step back",
);

impl Console {
    pub(super) fn all_bindings(&self) -> Vec<Binding> {
        let mut bindings = match (self.pane(), &self.class.room.watch) {
            (_, Some(watch)) => self.watch_bindings(watch),
            (Pane::Roster, _) => self.roster_bindings(),
            _ => self.activity_bindings(),
        };
        if !matches!(self.activity(), Activity::Free) && self.pane() != Pane::Watch {
            let other_pane = if self.has_chosen_roster {
                "activity"
            } else {
                "roster"
            };
            bindings.push(keys::TAB.named(other_pane, "The roster, or the activity"));
        }
        if self.class.room.is_paused {
            bindings.insert(0, console::PAUSE.named("go on", console::PAUSE.help));
        } else {
            bindings.push(console::PAUSE);
        }
        bindings.extend([console::MENU, console::MESSAGE, console::GRADEBOOK]);
        bindings.extend([console::NEXT_STEP, console::PREVIOUS_STEP]);
        bindings.extend(console::ACTIVITIES.map(Binding::hidden));
        bindings.extend([console::LOCK, console::EXPORT, console::QUIZZES]);
        if !self.class.waiting.is_empty() {
            bindings.extend([
                console::OLD_SEAT,
                console::NEW_SEAT,
                console::EVERYONE_BACK,
                console::WAITING,
            ]);
        }
        bindings
    }

    fn reveal_binding(&self) -> Binding {
        Binding {
            help: "What the class sees",
            ..reveal_binding(self.next_reveal())
        }
    }

    fn roster_bindings(&self) -> Vec<Binding> {
        let mut bindings = Vec::new();
        if !self.class.seats.is_empty() {
            bindings.extend([STUDENT, ROWS, console::PROJECTOR, console::DELETE]);
        }
        if matches!(self.activity(), Activity::Free) {
            bindings.extend([CAP_STAGE, CAP_HINTS]);
        }
        bindings
    }

    fn watch_bindings(&self, watch: &Watch) -> Vec<Binding> {
        let project = |label| console::PROJECTOR.named(label, "Put it on the projector, or not");
        let mut bindings = vec![console::STOP_WATCHING];
        match watch.showing {
            Showing::Console => bindings.push(project("project it")),
            Showing::Projector(naming) => {
                let label = if naming == Naming::Named {
                    "hide name"
                } else {
                    "show name"
                };
                bindings.extend([
                    project("take it down"),
                    console::NAMING.named(label, console::NAMING.help),
                ]);
                bindings.extend(self.watched_game().map(|_| self.reveal_binding()));
            }
        }
        bindings.push(keys::UP_DOWN.named("another", "Look at another student"));
        bindings
    }

    fn activity_bindings(&self) -> Vec<Binding> {
        let mut bindings = match self.activity() {
            Activity::Free => return Vec::new(),
            Activity::Assigned(assignment) => {
                // Where a plan's own step is set, the plan goes on by its own key.
                let mut bindings = assignment_bindings(assignment);
                let step = self.class.room.plan.as_ref().and_then(Plan::step_followed);
                if step.is_some_and(|step| step.cue.activity.is_none()) {
                    bindings.retain(|it| !matches!(it.main_action(), Action::Left | Action::Right));
                }
                return bindings;
            }
            Activity::Quiz(quiz) => return quiz_bindings(quiz.stage),
            Activity::Demonstrate(_) => self.demonstration.bindings(),
            Activity::Vote(vote) => vote_bindings(vote),
            Activity::Pairs(pairs) => {
                let enter = match pairs.stage {
                    PairsStage::Playing => "show the standings",
                    PairsStage::Standings => "next round",
                };
                let names = match pairs.naming() {
                    Naming::Anonymous => "project names",
                    Naming::Named => "hide names",
                };
                vec![
                    go_on(enter),
                    console::NAMING.named(names, "Names on the projector, or not"),
                ]
            }
        };
        // After the keys that go on with the activity, which end with Enter.
        let enter = bindings
            .iter()
            .position(|it| it.main_action() == Action::Confirm);
        bindings.insert(enter.map_or(0, |index| index + 1), self.reveal_binding());
        bindings
    }
}

fn go_on(label: &'static str) -> Binding {
    keys::ENTER.named(label, "Go on with the activity")
}

fn vote_bindings(vote: &Vote) -> Vec<Binding> {
    let mut bindings = match vote.stage {
        _ if !vote.has_votes() => Vec::new(),
        VoteStage::Open => vec![go_on("show the tally")],
        VoteStage::Shown => vec![go_on("mark the winners")],
        VoteStage::Marked if vote.leaders().len() > 1 => vec![
            go_on("play it"),
            keys::UP_DOWN.named("break the tie", "Choose among the tied moves"),
        ],
        VoteStage::Marked => vec![go_on("play the top move")],
    };
    if vote.stage != VoteStage::Open {
        bindings.push(keys::RETRY.named("vote again", "Vote again, and compare"));
    }
    if !vote.game.marks().is_empty() {
        bindings.push(keys::UNDO.named("undo", "Take back the class's move"));
    }
    bindings
}

fn quiz_bindings(stage: QuizStage) -> Vec<Binding> {
    match stage {
        QuizStage::Open => vec![go_on("close the quiz")],
        QuizStage::Closed => vec![
            go_on("show the answers").after_feedback(),
            REOPEN,
            keys::UP_DOWN.named("question", "The question whose answers are counted"),
        ],
        QuizStage::Shown => vec![
            keys::UP_DOWN.named("question", "The question on the projector"),
            go_on("hide the answers").after_feedback(),
            REOPEN.hidden(),
        ],
    }
}

fn assignment_bindings(assignment: &Assignment) -> Vec<Binding> {
    let mut bindings = Vec::new();
    bindings.extend(assignment.subject.moved_by(1).map(|_| STEP_ON));
    bindings.extend(assignment.subject.moved_by(-1).map(|_| STEP_BACK));
    bindings.extend([STUDENT, ROWS]);
    bindings
}
