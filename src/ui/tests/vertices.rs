//! Vertex deletion, as a player sees it.

use super::*;

#[test]
fn a_move_is_previewed_and_then_leaves_pieces_that_are_nim_piles() {
    let mut game = Tester::against(Rival::Human, Starter::Me, "vertices:@grid");
    game.shows("{1-15} = Nim 3").click("( 8)").shows("[ 8]");
    for neighbour in ["× 3×", "× 7×", "× 9×", "×13×"] {
        game.shows(neighbour);
    }
    game.click("[ 8]").hides("( 7)");
    game.shows("{1,2,6,11,12} = Nim 3")
        .shows("{4,5,10,14,15} = Nim 3");
    game.press("6 enter")
        .shows("{2} = Nim 1")
        .shows("{12} = Nim 1");
}

#[test]
fn the_form_drops_piles_that_were_suggested_for_another_rule() {
    let mut form = Tester::new(Destination::Home);
    form.press("s down vertices:@ring enter")
        .shows("{1-11} = Nim");
}

#[test]
fn the_xor_steps_reach_the_chosen_pile_past_many_pieces() {
    let position = "vertices:@grid 1 3 5 7 9 11 13 15 + nim 6";
    let mut board = Tester::new(Destination::Explore(solve(position))).sized(160, 48);
    board.press("down").shows("0 xor 6 = 6");
}
