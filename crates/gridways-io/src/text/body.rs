//! The bulk of a text map: regular lines through a packer, on several threads where the file is
//! large, and all others through the format's general reader.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::thread;

use gridways_core::{Error, Limits, Result};
use memchr::memchr;

use super::lines::{Line, Lines, first_line, reserve_line};
use super::packing::{Packed, Packer};
use crate::errors::{on_line, unreadable};
use crate::source::Stored;

/// Small enough to stay in a core's cache between reading and packing.
const BLOCK_BYTES: usize = 256 << 10;
/// How far at a time a block is extended to the end of its last line.
const OVERHANG_BYTES: usize = 8 << 10;
const PAGE_BYTES: usize = 4096;
const LEAST_BYTES_PER_THREAD: u64 = 1 << 20;
/// Rows are stored by one thread at a time, which more threads than this would only wait for.
const MOST_THREADS: usize = 8;
/// Bounds the memory that fast threads fill behind a slow one.
const MOST_BLOCKS_WAITING: u64 = 16;

/// A format's reader of the lines below its header.
pub(crate) trait Body: Send {
    /// Takes any line.
    fn line(&mut self, line: Line) -> Result<()>;

    /// Takes rows that were packed from the consecutive lines from `first_line` on. Errors name
    /// their own line.
    fn rows(&mut self, first_line: u64, packed: &Packed) -> Result<()>;
}

/// Hands every remaining line to `body`, in order.
pub(crate) fn read_body(
    mut lines: Lines,
    packer: Option<Packer>,
    body: &mut dyn Body,
) -> Result<()> {
    let limits = lines.limits();
    // Blocks are cut at LFs, so a file with CRs alone stays on one thread.
    let has_line_feeds = memchr(b'\n', lines.ahead(BLOCK_BYTES / 4)?).is_some();
    if let (Some(packer), Some((stored, start)), true) = (packer, lines.stored(), has_line_feeds) {
        let worthwhile = ((stored.len() - start) / LEAST_BYTES_PER_THREAD).min(MOST_THREADS as u64);
        if worthwhile > 1 && limits.thread_count() > 1 {
            let blocks = Blocks { stored, start, packer, limits };
            return blocks.read(
                limits.thread_count().min(worthwhile as usize),
                lines.next_number(),
                body,
            );
        }
    }
    let mut packed = Packed::default();
    while let Some(line) = lines.next()? {
        if packer.is_some_and(|packer| packer.pack(line.bytes, &mut packed)) {
            body.rows(line.number, &packed)?;
            packed.clear();
        } else {
            body.line(line).map_err(on_line(line.number))?;
        }
    }
    Ok(())
}

/// Consecutive lines of a block.
enum Run {
    Packed(Packed),
    /// With their endings.
    Declined(Vec<u8>),
}

/// The text from `start` on, cut into blocks. A line belongs to the block in which it begins.
struct Blocks<'a> {
    stored: &'a Stored<'a>,
    start: u64,
    packer: Packer,
    limits: &'a Limits,
}

/// Puts finished blocks back in order.
struct Queue<'a> {
    /// Taken by the thread that is storing a block, so that the others can leave theirs and go on.
    sink: Option<Sink<'a>>,
    next_block: u64,
    waiting: BTreeMap<u64, Result<Vec<Run>>>,
    failure: Option<Error>,
    /// Emptied buffers: new ones would cost page faults in every block.
    spare: Vec<Packed>,
}

struct Sink<'a> {
    body: &'a mut dyn Body,
    next_line: u64,
}

impl Blocks<'_> {
    fn read(&self, threads: usize, next_line: u64, body: &mut dyn Body) -> Result<()> {
        let count = (self.stored.len() - self.start).div_ceil(BLOCK_BYTES as u64);
        let queue = Queue {
            sink: Some(Sink { body, next_line }),
            next_block: 0,
            waiting: BTreeMap::new(),
            failure: None,
            spare: Vec::new(),
        };
        let (queue, moved, claimed) = (Mutex::new(queue), Condvar::new(), AtomicU64::new(0));
        let work = || {
            let (mut buffer, mut spare) = (Vec::new(), None);
            loop {
                let block = claimed.fetch_add(1, Ordering::Relaxed);
                if block >= count {
                    return;
                }
                let runs = self
                    .limits
                    .report(block, count)
                    .and_then(|()| self.pack(block, &mut buffer, spare.take().unwrap_or_default()));
                let Some(mut queue) = Queue::add(&queue, block, runs) else { return };
                spare = queue.spare.pop();
                moved.notify_all();
                let is_far_ahead = |queue: &mut Queue| {
                    queue.failure.is_none() && block >= queue.next_block + MOST_BLOCKS_WAITING
                };
                if !moved.wait_while(queue, is_far_ahead).is_ok_and(|queue| queue.failure.is_none())
                {
                    return;
                }
            }
        };
        thread::scope(|scope| {
            // If the system refuses a thread, the others do its share.
            (1..threads).for_each(|_| drop(thread::Builder::new().spawn_scoped(scope, work)));
            work();
        });
        queue.into_inner().unwrap_or_else(PoisonError::into_inner).failure.map_or(Ok(()), Err)
    }

    fn pack(&self, block: u64, buffer: &mut Vec<u8>, mut packed: Packed) -> Result<Vec<Run>> {
        let mut runs = Vec::new();
        for (line, len) in split_lines(self.lines_of(block, buffer)?) {
            if !self.packer.pack(&line[..len], &mut packed) {
                if packed.rows > 0 {
                    runs.push(Run::Packed(std::mem::take(&mut packed)));
                }
                match runs.last_mut() {
                    Some(Run::Declined(lines)) => lines.extend_from_slice(line),
                    _ => runs.push(Run::Declined(line.to_vec())),
                }
            }
        }
        runs.extend((packed.rows > 0).then_some(Run::Packed(packed)));
        Ok(runs)
    }

    fn lines_of<'b>(&self, block: u64, buffer: &'b mut Vec<u8>) -> Result<&'b [u8]> {
        // The byte before a block tells whether a line begins with it.
        let before = usize::from(block > 0);
        let offset = self.start + block * BLOCK_BYTES as u64 - before as u64;
        buffer.resize(buffer.len().max(PAGE_BYTES + BLOCK_BYTES + 2 * OVERHANG_BYTES), 0);
        // AMD processors copy several times slower to just past the same place in another page.
        let start =
            (offset as usize).wrapping_add(PAGE_BYTES / 2).wrapping_sub(buffer.as_ptr().addr())
                % PAGE_BYTES;
        let file_end = start as u64 + self.stored.len() - offset;
        let read = |buffer: &mut Vec<u8>, from: usize, bytes: usize| {
            let end = file_end.min((from + bytes) as u64) as usize;
            buffer.resize(buffer.len().max(end), 0);
            let filled =
                self.stored.read_at(offset + (from - start) as u64, &mut buffer[from..end]);
            filled.map(|()| end).map_err(unreadable)
        };
        let mut end = read(buffer, start, before + BLOCK_BYTES)?;
        let first = match memchr(b'\n', &buffer[start..end - 1]) {
            _ if block == 0 => start,
            Some(feed) => start + feed + 1,
            None => return Ok(&[]),
        };
        while buffer[end - 1] != b'\n' && (end as u64) < file_end {
            reserve_line(self.limits, (end - start).saturating_sub(BLOCK_BYTES))?;
            let further = read(buffer, end, OVERHANG_BYTES)?;
            end = memchr(b'\n', &buffer[end..further]).map_or(further, |feed| end + feed + 1);
        }
        Ok(&buffer[first..end])
    }
}

impl Queue<'_> {
    /// Stores all that is next in order, unless another thread is at it. `None` if one has panicked.
    fn add(
        shared: &Mutex<Self>,
        block: u64,
        runs: Result<Vec<Run>>,
    ) -> Option<MutexGuard<'_, Self>> {
        let mut queue = shared.lock().ok()?;
        queue.waiting.insert(block, runs);
        while queue.failure.is_none()
            && queue.waiting.contains_key(&queue.next_block)
            && let Some(mut sink) = queue.sink.take()
        {
            let ((_, runs), mut emptied) = (queue.waiting.pop_first()?, None);
            drop(queue);
            let outcome = runs.and_then(|runs| {
                runs.into_iter().try_for_each(|run| sink.deliver(run, &mut emptied))
            });
            queue = shared.lock().ok()?;
            (queue.sink, queue.failure) = (Some(sink), outcome.err());
            queue.next_block += 1;
            queue.spare.truncate(MOST_BLOCKS_WAITING as usize);
            queue.spare.extend(emptied);
        }
        Some(queue)
    }
}

impl Sink<'_> {
    fn deliver(&mut self, run: Run, emptied: &mut Option<Packed>) -> Result<()> {
        match run {
            Run::Packed(mut packed) => {
                self.body.rows(self.next_line, &packed)?;
                self.next_line += packed.rows as u64;
                packed.clear();
                *emptied = Some(packed);
            }
            Run::Declined(lines) => {
                for (text, len) in split_lines(&lines) {
                    let line = Line { number: self.next_line, bytes: &text[..len], ends: true };
                    self.body.line(line).map_err(on_line(line.number))?;
                    self.next_line += 1;
                }
            }
        }
        Ok(())
    }
}

/// Each line with its ending, and its length without.
fn split_lines(mut text: &[u8]) -> impl Iterator<Item = (&[u8], usize)> {
    std::iter::from_fn(move || {
        let (len, ending) = first_line(text).unwrap_or((text.len(), 0));
        text.split_off(..len + ending).filter(|line| !line.is_empty()).map(|line| (line, len))
    })
}
