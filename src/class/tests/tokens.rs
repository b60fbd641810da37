//! What a browser's token opens, and for how long.

use super::*;

fn browser(user: &str, device: u64) -> Login {
    let token = serde_json::from_value(format!("token-{device}").into()).unwrap();
    Login::new(user).with_token(token)
}

fn comes_back(term: &mut Term, device: u64) -> Option<SeatId> {
    let admitted = term.class.admit(&browser("", device), Credential::Token);
    admitted.ok()
}

fn with_ada() -> (Term, SeatId) {
    let mut term = Term::new(10);
    let ada = term.class.admit(&browser("ada", 1), Credential::Name);
    (term, ada.unwrap())
}

#[test]
fn a_token_outlasts_a_rename_a_new_code_a_locked_door_and_a_restart() {
    let (mut term, ada) = with_ada();
    term.order(Order::Rename(ada, "Ada King".into()));
    term.order(Order::SetNumber(ada, term.get(ada).number));
    term.order(Order::SetCode(Code::chosen("new").unwrap()));
    term.order(Order::Lock);
    term.restart();
    assert_eq!(comes_back(&mut term, 1), Some(ada));
    assert_eq!(comes_back(&mut term, 2), None);
    assert_eq!(term.class.roster().seats().len(), 1);
}

#[test]
fn a_token_dies_when_its_student_is_sent_out_renumbered_or_deleted() {
    let orders: [fn(SeatId) -> Order; 3] = [
        Order::SendOut,
        |seat| Order::SetNumber(seat, 1_000),
        Order::Delete,
    ];
    for order in orders {
        let (mut term, ada) = with_ada();
        term.order(order(ada));
        assert_eq!(comes_back(&mut term, 1), None);
        term.restart();
        assert_eq!(comes_back(&mut term, 1), None);
    }
}

#[test]
fn the_projectors_link_is_the_teachers_alone_and_lasts_until_the_code_changes() {
    let (mut term, ada) = with_ada();
    let link = |term: &Term, viewpoint| term.snapshot(viewpoint).projector_link;
    assert_eq!(link(&term, Viewpoint::Teacher), None);
    Arc::make_mut(&mut term.class.setup.join_info).pages = vec!["http://a".into()];
    term.restart();
    let first = link(&term, Viewpoint::Teacher).unwrap();
    term.restart();
    assert_eq!(link(&term, Viewpoint::Teacher).unwrap(), first);
    assert_eq!(link(&term, Viewpoint::Seat(ada)), None);
    assert_eq!(link(&term, Viewpoint::Projector), None);
    term.order(Order::SetCode(Code::chosen("new").unwrap()));
    assert_ne!(link(&term, Viewpoint::Teacher).unwrap(), first);
}
