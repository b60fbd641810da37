//! How much of each student's window is drawn. A seat's memory grows with that area.

use std::sync::{Arc, Mutex};

use ratatui::layout::Size;

use crate::lock::lock;
use crate::terminal::Painter;

/// Every seat can have this much. A larger window borrows the rest.
const ASSURED: Size = Size::new(120, 40);

/// The cells that are still to be borrowed.
pub type SpareCells = Arc<Mutex<u32>>;

/// One seat's share of the cells, given back when it is dropped.
pub struct CellLoan {
    spare: SpareCells,
    borrowed: u32,
}

impl CellLoan {
    pub fn new(spare: SpareCells) -> Self {
        Self { spare, borrowed: 0 }
    }

    /// The size to draw at, for a terminal of this size.
    pub fn fit(&mut self, terminal: Size) -> Size {
        let wanted = Painter::size_drawn(terminal);
        let extra = cells(wanted).saturating_sub(cells(ASSURED));
        let mut spare = lock(&self.spare);
        *spare += std::mem::take(&mut self.borrowed);
        if extra > *spare {
            let width = wanted.width.min(ASSURED.width);
            let height = wanted.height.min(ASSURED.height);
            return Size::new(width, height);
        }
        *spare -= extra;
        self.borrowed = extra;
        wanted
    }
}

impl Drop for CellLoan {
    fn drop(&mut self) {
        *lock(&self.spare) += self.borrowed;
    }
}

fn cells(size: Size) -> u32 {
    u32::from(size.width) * u32::from(size.height)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn large_windows_share_the_spare_cells_and_give_them_back() {
        let largest = Size::new(500, 200);
        let spare = Arc::new(Mutex::new(100_000));
        let mut first = CellLoan::new(spare.clone());
        let mut second = CellLoan::new(spare.clone());
        assert_eq!(first.fit(Size::new(9_999, 9_999)), largest);
        assert_eq!(first.fit(largest), largest);
        assert_eq!(second.fit(largest), ASSURED);
        assert_eq!(second.fit(Size::new(160, 48)), Size::new(160, 48));

        first.fit(Size::new(80, 24));
        assert_eq!(second.fit(largest), largest);
        drop(second);
        assert_eq!(*lock(&spare), 100_000);
    }
}
