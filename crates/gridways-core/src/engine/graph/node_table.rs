//! A value for each node, in pages that exist only where the search has been.

use crate::plan::{Node, Plan};
use crate::{Error, ErrorKind, Result};

const PAGE: usize = 1024;

pub(crate) struct NodeTable<'a, T> {
    plan: &'a Plan,
    area: usize,
    pages: Vec<Option<Box<[T; PAGE]>>>,
    page_bytes: u128,
    /// The table, and whatever its owner held beside it at the start.
    bytes: u128,
    unset: T,
}

impl<'a, T: Clone + Default> NodeTable<'a, T> {
    const WORK: &'static str = "searching this map";

    /// Each entry is charged `entry_bytes`. Refuses at once a map whose cells alone would not fit.
    pub fn new(plan: &'a Plan, entry_bytes: usize, held: u128) -> Result<Self> {
        let area = u128::from(plan.grid.area());
        let pages = (area * u128::from(plan.phases())).div_ceil(PAGE as u128);
        let bytes = held + pages * 8;
        plan.limits.require_memory(bytes + area * entry_bytes as u128, Self::WORK)?;
        let most = u32::MAX;
        if area.max(plan.phases().into()) > most.into() {
            let text = format!(
                "these rules and this query can search at most {most} cells, or states of one"
            );
            return Err(Error::new(ErrorKind::TooLarge, text).remedy("use a smaller map"));
        }
        let (pages, page_bytes) = (vec![None; pages as usize], (PAGE * entry_bytes) as u128);
        Ok(Self { plan, area: area as usize, pages, page_bytes, bytes, unset: T::default() })
    }

    #[inline]
    fn position(&self, node: Node) -> (usize, usize) {
        let key = self.plan.phase(node) * self.area + self.plan.grid.index(node.cell);
        (key / PAGE, key % PAGE)
    }

    #[inline]
    pub fn get(&self, node: Node) -> &T {
        let (page, entry) = self.position(node);
        self.pages[page].as_ref().map_or(&self.unset, |page| &page[entry])
    }

    #[inline]
    pub fn set(&mut self, node: Node, value: T) {
        let (page, entry) = self.position(node);
        let page = self.pages[page].get_or_insert_with(|| {
            self.bytes += self.page_bytes;
            Box::new(std::array::from_fn(|_| T::default()))
        });
        page[entry] = value;
    }

    pub fn bytes(&self) -> u128 {
        self.bytes
    }

    /// For each step of a search: now and then, checks memory with `more` bytes and reports progress.
    #[inline]
    pub fn check(&self, steps: usize, more: impl FnOnce() -> u128) -> Result<()> {
        if steps.is_multiple_of(1024) {
            self.plan.limits.require_memory(self.bytes + more(), Self::WORK)?;
            self.plan
                .limits
                .report(steps as u64, self.area as u64 * self.plan.steps.len() as u64)?;
        }
        Ok(())
    }
}
