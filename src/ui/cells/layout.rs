//! Fits nested elements into an area: it shares out rows and columns, leaves out what may go,
//! and moves the rest to later pages.

use std::cell::{Cell, OnceCell};
use std::ops::{Add, RangeInclusive};

use ratatui::layout::{Direction, Rect};

use super::canvas::{Canvas, ENDLESS, columns_of, middle, rows_of};
use crate::ui::page::Priority;

/// The rows or the columns that an element can use. Each size is at least the one before.
#[derive(Debug, Default, Clone, Copy, PartialEq, Eq)]
pub struct Extent {
    /// Enough to show a part of the element at a time.
    pub least: u16,
    /// Enough to hide nothing.
    pub whole: u16,
    /// What the element gets before anything optional is let in.
    pub good: u16,
    pub most: u16,
    /// Whether sizes between `good` and `most` are of no use to the element.
    pub is_stepped: bool,
}

impl Extent {
    pub const fn new(least: u16, whole: u16, good: u16, most: u16) -> Self {
        Self {
            least,
            whole,
            good,
            most,
            is_stepped: false,
        }
    }

    pub const fn exactly(size: u16) -> Self {
        Self::new(size, size, size, size)
    }

    /// The extent of an element that needs `whole`, looks better with `good`, and can fill any
    /// more.
    pub const fn at_least(whole: u16, good: u16) -> Self {
        Self::new(whole, whole, good, ENDLESS)
    }

    pub const fn up_to(self, most: u16) -> Self {
        Self { most, ..self }
    }

    pub const fn stepped(self) -> Self {
        Self {
            is_stepped: true,
            ..self
        }
    }

    /// How much of `room` the element can use.
    pub fn usable(self, room: u16) -> u16 {
        let most = if self.is_stepped && room < self.most {
            self.good
        } else {
            self.most
        };
        most.min(room)
    }

    fn zip(self, other: Self, join: fn(u16, u16) -> u16) -> Self {
        Self::new(
            join(self.least, other.least),
            join(self.whole, other.whole),
            join(self.good, other.good),
            join(self.most, other.most),
        )
    }

    pub fn max(self, other: Self) -> Self {
        Self {
            is_stepped: self.is_stepped && other.is_stepped,
            ..self.zip(other, u16::max)
        }
    }

    /// The next size after `size` that is of any use to the element.
    fn after(self, size: u16) -> u16 {
        match self.is_stepped {
            true if size >= self.good => self.most,
            // Something that cannot show a part of itself has no use for a part of what looks good.
            true if self.least == self.whole => self.good,
            _ => size + 1,
        }
    }

    /// What an element of this priority asks of its parent.
    fn claim(self, priority: Priority) -> Self {
        match priority {
            Priority::Essential | Priority::Paged => self,
            Priority::Optional => Self::new(0, 0, self.good, self.most),
            Priority::Decoration => Self::new(0, 0, 0, self.most),
        }
    }
}

impl Add for Extent {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        self.zip(other, |a, b| a.saturating_add(b).min(ENDLESS))
    }
}

pub trait Element {
    fn width(&self) -> Extent;

    fn height(&self, width: u16) -> Extent;

    /// How many pages it takes to show all of it in `area`.
    fn pages(&self, _area: Rect) -> usize {
        1
    }

    fn draw(&self, canvas: &mut Canvas, area: Rect, page: usize);

    /// Whether the element is given all of its area. Otherwise it gets as much as it can use, in
    /// the middle.
    fn takes_its_area(&self) -> bool {
        false
    }
}

/// An element, with its place among its neighbours.
pub struct LayoutNode<'a> {
    element: Box<dyn Element + 'a>,
    pub priority: Priority,
    /// Overrides of the element's own width and height.
    pub width: Option<Extent>,
    pub height: Option<Extent>,
    /// Whether the node takes the room that is left over, with the element in its middle.
    pub fills: bool,
    /// The most rows that the element is drawn in, when a neighbour beside it is taller.
    pub tallest: u16,
    /// The element's height at the latest width. Each ancestor asks, and wrapping text is slow.
    measured: Cell<Option<(u16, Extent)>>,
    /// The element's width, which each ancestor asks for too.
    own_width: OnceCell<Extent>,
}

impl<'a> LayoutNode<'a> {
    pub fn new(element: impl Element + 'a) -> Self {
        Self {
            element: Box::new(element),
            priority: Priority::Essential,
            width: None,
            height: None,
            fills: false,
            tallest: ENDLESS,
            measured: Cell::new(None),
            own_width: OnceCell::new(),
        }
    }

    /// Something of one page, whose height does not depend on its width.
    pub fn drawing(width: Extent, height: Extent, draw: impl Fn(&mut Canvas, Rect) + 'a) -> Self {
        Self::new(Drawing {
            width,
            height,
            draw,
        })
    }

    /// `gap` is the least and the most rows between two children.
    pub fn stack(children: Vec<Self>, gap: RangeInclusive<u16>) -> Self {
        Self::new(Split {
            children,
            direction: Direction::Vertical,
            gap,
        })
    }

    /// The children stand side by side, or are stacked where the essential ones do not fit across.
    pub fn row(children: Vec<Self>) -> Self {
        Self::new(Split {
            children,
            direction: Direction::Horizontal,
            gap: COLUMN_GAP,
        })
    }

    pub fn first_that_fits(choices: Vec<Self>) -> Self {
        Self::new(FirstThatFits(choices))
    }

    pub fn with_priority(self, priority: Priority) -> Self {
        Self { priority, ..self }
    }

    pub fn width(&self) -> Extent {
        self.filled(self.width.unwrap_or_else(|| self.own_width()))
    }

    pub fn height(&self, width: u16) -> Extent {
        if self.priority >= Priority::Optional && self.width().whole > width {
            return Extent::default();
        }
        self.filled(self.height.unwrap_or_else(|| self.own_height(width)))
    }

    fn filled(&self, extent: Extent) -> Extent {
        if !self.fills {
            return extent;
        }
        Extent::new(extent.least, extent.whole, extent.good, ENDLESS)
    }

    fn own_width(&self) -> Extent {
        *self.own_width.get_or_init(|| self.element.width())
    }

    fn own_height(&self, width: u16) -> Extent {
        match self.measured.get() {
            Some((measured_at, height)) if measured_at == width => height,
            _ => {
                let height = self.element.height(self.width_within(width));
                self.measured.set(Some((width, height)));
                height
            }
        }
    }

    fn width_within(&self, width: u16) -> u16 {
        if self.element.takes_its_area() {
            return width;
        }
        width.min(self.own_width().most)
    }

    fn place(&self, mut area: Rect) -> Rect {
        if area.height > self.tallest {
            area = middle(area, area.width, self.tallest);
        }
        if self.element.takes_its_area() {
            return area;
        }
        middle(
            area,
            self.width_within(area.width),
            self.own_height(area.width).usable(area.height),
        )
    }

    pub fn pages(&self, area: Rect) -> usize {
        match self.place(area) {
            place if place.is_empty() => 1,
            place => self.element.pages(place),
        }
    }

    /// `page` wraps around after the element's last page.
    pub fn draw(&self, canvas: &mut Canvas, area: Rect, page: usize) {
        let place = self.place(area);
        if !place.is_empty() {
            let page = if page == 0 {
                0
            } else {
                page % self.element.pages(place)
            };
            self.element.draw(canvas, place, page);
        }
    }
}

struct Drawing<F> {
    width: Extent,
    height: Extent,
    draw: F,
}

impl<F: Fn(&mut Canvas, Rect)> Element for Drawing<F> {
    fn width(&self) -> Extent {
        self.width
    }

    fn height(&self, _width: u16) -> Extent {
        self.height
    }

    fn draw(&self, canvas: &mut Canvas, area: Rect, _page: usize) {
        (self.draw)(canvas, area);
    }
}

const COLUMN_GAP: RangeInclusive<u16> = 2..=4;
/// The gap between the children of a row that has had to be stacked.
const ROW_GAP: RangeInclusive<u16> = 0..=1;
/// A gap grows by more than one cell only if it leaves this many for each cell that it takes.
const ROOMY: u16 = 5;

/// Children in a line.
struct Split<'a> {
    children: Vec<LayoutNode<'a>>,
    direction: Direction,
    gap: RangeInclusive<u16>,
}

/// The children on one page, each with its size, and the gap between two.
struct Arrangement<'n, 'a> {
    children: Vec<(&'n LayoutNode<'a>, u16)>,
    gap: u16,
}

impl<'a> Split<'a> {
    /// How the children run at this width, and the gap between them.
    fn flow(&self, width: u16) -> (Direction, RangeInclusive<u16>) {
        if self.direction == Direction::Horizontal && self.width().whole > width {
            return (Direction::Vertical, ROW_GAP);
        }
        (self.direction, self.gap.clone())
    }

    /// A row that has had to be stacked does without its decorations.
    fn children(&self, flow: Direction) -> impl Iterator<Item = &LayoutNode<'a>> {
        let keeps_all = flow == self.direction;
        self.children
            .iter()
            .filter(move |it| keeps_all || it.priority != Priority::Decoration)
    }

    /// One arrangement for each page. `height` matters only to a stack.
    fn arrange<'n>(&'n self, width: u16, height: u16) -> Vec<Arrangement<'n, 'a>> {
        let (direction, gap) = self.flow(width);
        let (room, measure): (_, fn(&LayoutNode, u16) -> Extent) = match direction {
            Direction::Horizontal => (width, |child, _| child.width()),
            Direction::Vertical => (height, |child, width| child.height(width)),
        };
        let mut items = Vec::from_iter(self.children(direction).map(|it| (it, measure(it, width))));
        items.retain(|(_, extent)| extent.most > 0);

        let arrange = |page: Vec<(&'n LayoutNode<'a>, Extent)>| {
            let claims = Vec::from_iter(page.iter().map(|(it, extent)| (*extent, it.priority)));
            let (sizes, gap) = share(&claims, room, gap.clone());
            let children = page.into_iter().map(|(child, _)| child).zip(sizes);
            let children = children.filter(|&(_, size)| size > 0).collect();
            Arrangement { children, gap }
        };
        paginate(&items, room, *gap.start())
            .into_iter()
            .map(arrange)
            .collect()
    }

    /// Each page's children, with their areas.
    fn places(&self, area: Rect) -> Vec<Vec<(&LayoutNode<'a>, Rect)>> {
        let (direction, _) = self.flow(area.width);
        let mut pages = Vec::new();
        for Arrangement { children, gap } in self.arrange(area.width, area.height) {
            let used = children.iter().map(|(_, size)| size + gap).sum::<u16>();
            let room = match direction {
                Direction::Horizontal => area.width,
                Direction::Vertical => area.height,
            };
            let mut at = (room + gap).saturating_sub(used) / 2;
            let place = |(child, size)| {
                let start = at;
                at = start + size + gap;
                match direction {
                    Direction::Horizontal => (child, columns_of(area, start, size)),
                    Direction::Vertical => (child, rows_of(area, start, size)),
                }
            };
            pages.push(children.into_iter().map(place).collect());
        }
        pages
    }
}

fn pages_of(places: &[(&LayoutNode, Rect)]) -> usize {
    let pages = places.iter().map(|(child, area)| child.pages(*area));
    pages.fold(1, usize::max)
}

/// The extent of children that are one after another. Paged children can take turns.
fn along(children: impl Iterator<Item = (Extent, Priority)>, gap: RangeInclusive<u16>) -> Extent {
    let (min_gap, max_gap) = gap.into_inner();
    let gap = Extent::exactly(min_gap).up_to(max_gap);
    let (mut all, mut kept, mut paged) = <(Extent, Extent, Extent)>::default();
    for (extent, priority) in children.filter(|(extent, _)| extent.most > 0) {
        let claim = (extent + gap).claim(priority);
        all = all + claim;
        match priority {
            Priority::Paged => paged = paged.max(claim),
            _ => kept = kept + claim,
        }
    }
    let [least, whole, good] = [(kept + paged).least, (kept + paged).whole, all.good]
        .map(|size| size.saturating_sub(min_gap));
    let most = match all.most {
        ENDLESS => ENDLESS,
        most => most.saturating_sub(max_gap),
    };
    Extent::new(least, whole, good, most)
}

/// The extent of children that are level with each other.
fn across(children: impl Iterator<Item = (Extent, Priority)>) -> Extent {
    let claims = children.map(|(extent, priority)| extent.claim(priority));
    claims.reduce(Extent::max).unwrap_or_default()
}

impl Element for Split<'_> {
    fn width(&self) -> Extent {
        let widths = self.children.iter().map(|it| (it.width(), it.priority));
        match self.direction {
            Direction::Horizontal => Extent {
                least: across(widths.clone()).least,
                ..along(widths, self.gap.clone())
            },
            Direction::Vertical => across(widths),
        }
    }

    fn height(&self, width: u16) -> Extent {
        match self.flow(width) {
            (Direction::Vertical, gap) => along(
                self.children(Direction::Vertical)
                    .map(|it| (it.height(width), it.priority)),
                gap,
            ),
            (Direction::Horizontal, _) => {
                let shown = self
                    .arrange(width, 0)
                    .into_iter()
                    .flat_map(|page| page.children);
                across(shown.map(|(child, width)| (child.height(width), child.priority)))
            }
        }
    }

    fn pages(&self, area: Rect) -> usize {
        self.places(area).iter().map(|page| pages_of(page)).sum()
    }

    fn draw(&self, canvas: &mut Canvas, area: Rect, mut page: usize) {
        for places in self.places(area) {
            if page > 0
                && let Some(later) = page.checked_sub(pages_of(&places))
            {
                page = later;
                continue;
            }
            return places
                .into_iter()
                .for_each(|(child, area)| child.draw(canvas, area, page));
        }
    }
}

/// Puts as many paged children on each page as look good there. The others are on every page.
fn paginate<'n, 'a>(
    items: &[(&'n LayoutNode<'a>, Extent)],
    room: u16,
    gap: u16,
) -> Vec<Vec<(&'n LayoutNode<'a>, Extent)>> {
    let essentials = items
        .iter()
        .filter(|(it, _)| it.priority == Priority::Essential);
    let kept = essentials.fold(0, |sum: u16, (_, it)| sum.saturating_add(it.whole + gap));
    let room = (room + gap).saturating_sub(kept);

    let (mut last_page, mut used) = (0, 0);
    let mut page_of = |(child, extent): &(&LayoutNode, Extent)| {
        (child.priority == Priority::Paged).then(|| {
            if used > 0 && used + extent.good + gap > room {
                (last_page, used) = (last_page + 1, 0);
            }
            used += extent.good + gap;
            last_page
        })
    };
    let own_pages = Vec::from_iter(items.iter().map(&mut page_of));
    let on_page = |page: usize| {
        let items = items.iter().zip(&own_pages);
        let here = items.filter(|(_, own)| own.is_none_or(|own| own == page));
        here.map(|(item, _)| *item).collect()
    };
    (0..=last_page).map(on_page).collect()
}

/// Shares `room` among neighbours. Returns the size of each, which is 0 if it is left out, and the gap.
///
/// What must be shown is served first, then what is optional, then the gaps, and the rest goes to
/// whatever can grow. Among equals, the later ones come first.
pub fn share(
    claims: &[(Extent, Priority)],
    room: u16,
    gap: RangeInclusive<u16>,
) -> (Vec<u16>, u16) {
    let (mut gap, max_gap) = gap.into_inner();
    let mut shares = Shares {
        sizes: vec![0; claims.len()],
        // Each claim pays for the gap after it, and the last has no gap.
        left: room + gap,
    };
    let with = |wanted: Priority| {
        let claims = claims.iter().enumerate().rev();
        let claims = claims.filter(|(_, (_, priority))| *priority == wanted);
        Vec::from_iter(claims.map(|(index, (extent, _))| (index, *extent)))
    };

    let mut shown = [with(Priority::Essential), with(Priority::Paged)].concat();
    for &(index, extent) in &shown {
        shares.left = shares.left.saturating_sub(gap);
        shares.raise(index, extent.least);
    }
    for &(index, extent) in &shown {
        shares.raise(index, extent.whole);
    }
    shares.make_good(&shown);
    for priority in [Priority::Optional, Priority::Decoration] {
        let mut admitted = with(priority);
        admitted.retain(|&(index, extent)| {
            let fits = shares.left >= extent.whole.max(1) + gap;
            if fits {
                shares.left -= gap;
                shares.raise(index, extent.whole.max(1));
            }
            fits
        });
        shares.make_good(&admitted);
        shown.extend(admitted);
    }

    let gaps = shown.len().saturating_sub(1) as u16;
    let mut needed = gaps;
    while gap < max_gap && shares.left >= needed {
        (gap, needed) = (gap + 1, gaps * ROOMY);
        shares.left -= gaps;
    }
    shares.grow(&shown);
    (shares.sizes, gap)
}

struct Shares {
    sizes: Vec<u16>,
    left: u16,
}

impl Shares {
    /// Brings the share at `index` to `size`, or as near as there is room for.
    fn raise(&mut self, index: usize, size: u16) {
        let given = size.saturating_sub(self.sizes[index]).min(self.left);
        self.sizes[index] += given;
        self.left -= given;
    }

    fn make_good(&mut self, claims: &[(usize, Extent)]) {
        for &(index, extent) in claims {
            let size = self.sizes[index];
            if extent.after(size).saturating_sub(size) <= self.left {
                self.raise(index, extent.good);
            }
        }
    }

    /// Gives out the rest a step at a time, so that all grow by about the same factor. What can
    /// fill any room, such as a board, doubles before the others begin.
    fn grow(&mut self, claims: &[(usize, Extent)]) {
        loop {
            let steps = claims.iter().filter_map(|&(index, extent)| {
                let (size, good) = (self.sizes[index], extent.good.max(1));
                let next = extent.after(size);
                let factor = match f64::from(next) / f64::from(good) {
                    factor if extent.is_stepped => factor.min(2.0),
                    factor if extent.most < ENDLESS => factor + 1.0,
                    factor => factor,
                };
                (size < extent.most && next - size <= self.left).then_some((factor, index, next))
            });
            let Some((_, index, next)) = steps.min_by(|a, b| a.0.total_cmp(&b.0)) else {
                return;
            };
            self.raise(index, next);
        }
    }
}

struct FirstThatFits<'a>(Vec<LayoutNode<'a>>);

impl<'a> FirstThatFits<'a> {
    /// The choices that are narrow enough, or the last choice if none is.
    fn within(&self, width: u16) -> Vec<&LayoutNode<'a>> {
        let fitting = Vec::from_iter(self.0.iter().filter(|it| it.width().whole <= width));
        if fitting.is_empty() {
            Vec::from_iter(self.0.last())
        } else {
            fitting
        }
    }

    fn choice(&self, area: Rect) -> Option<&LayoutNode<'a>> {
        let choices = self.within(area.width);
        let fits = |choice: &&&LayoutNode| choice.height(area.width).whole <= area.height;
        choices.iter().find(fits).or(choices.last()).copied()
    }
}

/// A set of choices would like what its first choice would, and can make do with what any choice
/// can.
fn of_choices(mut extents: impl Iterator<Item = Extent>) -> Extent {
    let first = extents.next().unwrap_or_default();
    extents.fold(first, |all, other| {
        let (least, whole) = (all.least.min(other.least), all.whole.min(other.whole));
        Extent::new(least, whole, all.good, all.most.max(other.most))
    })
}

impl Element for FirstThatFits<'_> {
    fn width(&self) -> Extent {
        of_choices(self.0.iter().map(LayoutNode::width))
    }

    fn height(&self, width: u16) -> Extent {
        of_choices(self.within(width).iter().map(|it| it.height(width)))
    }

    fn pages(&self, area: Rect) -> usize {
        self.choice(area).map_or(1, |choice| choice.pages(area))
    }

    fn draw(&self, canvas: &mut Canvas, area: Rect, page: usize) {
        if let Some(choice) = self.choice(area) {
            choice.draw(canvas, area, page);
        }
    }

    fn takes_its_area(&self) -> bool {
        true
    }
}
