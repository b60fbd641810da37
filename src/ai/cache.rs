//! Tables and searches that one solve leaves for the next, within a bound on memory.

use std::sync::{Arc, Mutex, MutexGuard};

use rustc_hash::FxHashMap;

use super::misere::Search;
use super::table::RuleTable;
use crate::game::ruleset::ValueUse;
use crate::game::{Position, Rule, Size};
use crate::lock::lock;
use crate::nimber::{Meter, Refusal};

const MAX_BYTES: usize = 64_000_000;
/// The most tables, or searches. More small ones would fit, but are quicker to remake than to keep.
const MAX_OF_A_KIND: usize = 500;

/// Shared by the solves of a batch or a server. The lock is never held during work, so no solve
/// waits.
#[derive(Default)]
pub struct Cache(Mutex<Contents>);

/// A full cache is emptied, since whatever is still in use is soon made again.
#[derive(Default)]
struct Contents {
    tables: FxHashMap<Rule, Entry<RuleTable>>,
    /// The latest search of a position that starts with each rule.
    searches: FxHashMap<Rule, Entry<Search>>,
    bytes: usize,
}

struct Entry<T> {
    work: Arc<T>,
    bytes: usize,
}

type Section<T> = fn(&mut Contents) -> &mut FxHashMap<Rule, Entry<T>>;
const TABLES: Section<RuleTable> = |contents| &mut contents.tables;
const SEARCHES: Section<Search> = |contents| &mut contents.searches;

impl Cache {
    /// A table for `piles` and all that they can become.
    pub(super) fn table(
        &self,
        rule: &Rule,
        piles: &[&Size],
        purpose: ValueUse,
        meter: &mut Meter,
    ) -> Result<Arc<RuleTable>, Refusal> {
        let known = match self.get(TABLES, rule) {
            Some(known) if known.covers(piles.iter().copied())? => return Ok(known),
            known => known,
        };
        let table = RuleTable::build(rule, piles, purpose, known.as_deref(), meter)?;
        let table = Arc::new(table);
        let covers = table.covers(piles.iter().copied());
        // A table that refuses is kept too, so that a failed search for a period is not repeated.
        if covers != Ok(false) {
            self.keep(TABLES, rule, &table, table.bytes());
        }
        covers?;
        meter.hold(table.bytes())?;
        Ok(table)
    }

    /// A search of all that a misère position can become.
    pub(super) fn search(
        &self,
        position: &Position,
        meter: &mut Meter,
    ) -> Result<Arc<Search>, Refusal> {
        let rule = position.piles()[0].rule();
        if let Some(known) = self.get(SEARCHES, rule)
            && known.covers(position)
        {
            return Ok(known);
        }
        let bytes_before = meter.bytes();
        let search = Arc::new(Search::run(position, meter)?);
        self.keep(SEARCHES, rule, &search, meter.bytes() - bytes_before);
        Ok(search)
    }

    fn get<T>(&self, section: Section<T>, rule: &Rule) -> Option<Arc<T>> {
        Some(section(&mut self.contents()).get(rule)?.work.clone())
    }

    fn keep<T>(&self, section: Section<T>, rule: &Rule, work: &Arc<T>, bytes: usize) {
        if bytes > MAX_BYTES {
            return;
        }
        let mut contents = self.contents();
        let replaced = section(&mut contents).remove(rule);
        contents.bytes -= replaced.as_ref().map_or(0, |entry| entry.bytes);
        let is_full =
            contents.bytes + bytes > MAX_BYTES || section(&mut contents).len() >= MAX_OF_A_KIND;
        let emptied = is_full.then(|| std::mem::take(&mut *contents));
        contents.bytes += bytes;
        let work = work.clone();
        section(&mut contents).insert(rule.clone(), Entry { work, bytes });
        // Freeing a search takes time, which no one else should wait for.
        drop(contents);
        drop((replaced, emptied));
    }

    fn contents(&self) -> MutexGuard<'_, Contents> {
        lock(&self.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::ai::{Solved, within};

    /// Solves with no more work than is done before a watcher first hears of it.
    fn at_once(text: &str, cache: &Cache) -> Result<Solved, Refusal> {
        Solved::cached(text.parse().unwrap(), cache, within(0))
    }

    fn in_full(text: &str, cache: &Cache) -> Result<Solved, Refusal> {
        Solved::cached(text.parse().unwrap(), cache, within(u64::MAX))
    }

    #[test]
    fn work_is_not_done_twice() {
        for (first, second) in [
            ("squares 100000", "squares 99999 5"),
            ("wythoff 900 900", "wythoff 800 900 + nim 3"),
            ("misere octal:0.137 50", "misere octal:0.137 48"),
        ] {
            let cache = Cache::default();
            assert_eq!(at_once(second, &cache).err(), Some(Refusal::Cancelled));
            in_full(first, &cache).unwrap();
            assert!(at_once(second, &cache).is_ok(), "{second}");
        }
    }

    #[test]
    fn a_failed_hunt_is_not_repeated_and_smaller_piles_are_still_answered() {
        let cache = Cache::default();
        in_full("octal:0.6 5000000", &cache).unwrap_err();
        let refusal = at_once("octal:0.6 5000001", &cache).unwrap_err();
        assert!(refusal.to_string().starts_with("a pile of 5000001 is past"));
        assert!(at_once("octal:0.6 20000", &cache).is_ok());
    }

    #[test]
    fn what_came_before_changes_no_answer() {
        let cache = Cache::default();
        let mut latest = in_full("1", &cache).unwrap();
        let mut lines = vec!["wythoff 1597 2584".to_owned(), "wythoff 3 2000".into()];
        for n in (0..40).chain([300, 3, 900, 77, 1_000]) {
            let small = n % 13;
            lines.extend([
                format!("squares {n} + take:2,5,70 {} + octal:0.6 {n}", 9 * n),
                format!("wythoff {small} {n} + kayles {n}"),
                format!("wythoff {n} {}", 2 * n),
                format!("misere octal:0.137 {small} {}", n % 7),
                format!("misere octal:0.137 {} + nim {small}", n % 11),
                format!("moore:2 {small} {} 3 + fibonacci {n}", n % 7),
                format!("rule:{{n-k for k in 1..n/2}} {n} + grundy {n}"),
                format!("misere rule:{{n/2; n-3}} {n}"),
                format!("rule:{{(a,b): (a-1,b+1); (a,b-2)}} {small} {n}"),
                format!("coins:{{n-1, n-3; none}} {}", small + 1),
                format!("vertices:@ring {}", n % 8 + 1),
            ]);
        }
        let answer = |solved: Result<Solved, Refusal>| {
            let solved = solved.unwrap();
            let moves = Vec::from_iter(solved.winning_moves());
            (solved.outcome(), solved.grundy(), moves)
        };
        // The lines are solved in mixed order, and then with similar lines together.
        let mut sorted = lines.clone();
        sorted.sort();
        let mut alike_lines = 0;
        for line in lines.iter().chain(&sorted) {
            let alone = answer(in_full(line, &Cache::default()));
            let shared = in_full(line, &cache).unwrap();
            if let Ok(alike) = latest.alike(shared.position().clone()) {
                assert_eq!(answer(Ok(alike)), alone, "{line}");
                alike_lines += 1;
            }
            assert_eq!(answer(Ok(shared.clone())), alone, "{line}");
            latest = shared;
        }
        assert!(alike_lines > lines.len() / 4);
    }

    #[test]
    fn a_search_has_the_same_reach_whatever_came_before() {
        let cache = Cache::default();
        let chain = |piles: &str| in_full(&format!("rule:{{(a,b): (a-1,b)}} {piles}"), &cache);
        chain("600000 0").unwrap();
        chain("600000 1").unwrap();
        chain("1200000 1").unwrap_err();
    }

    #[test]
    fn it_stays_within_its_bound() {
        let cache = Cache::default();
        let rules = 20;
        for amount in 999_000..999_000 + rules {
            in_full(&format!("take:{amount},1000000 3000000"), &cache).unwrap();
        }
        let contents = cache.contents();
        let held: usize = contents.tables.values().map(|entry| entry.bytes).sum();
        assert!(held == contents.bytes && held <= MAX_BYTES);
        assert!(contents.tables.len() < rules);
    }
}
