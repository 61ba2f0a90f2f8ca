//! NumPy's `.npy` format: a 2-D array of tile ids, indexed `[x][y]`.

mod header;

use std::io::{self, Read, Seek, SeekFrom, Write};
use std::ops::Range;
use std::sync::Arc;
use std::thread;

use header::Array;

use crate::decoded::Decoded;
use crate::dtype::Dtype;
use crate::error::Error;
use crate::geometry::Pos;
use crate::map::{EXPECTED_IDS, Map};
use crate::tile::{Tile, same_tiles};

/// Small enough to stay in the processor's cache between the read and the narrowing.
const CHUNK_BYTES: usize = 1 << 17;
/// Below this, starting a thread costs more than it saves.
const BYTES_PER_THREAD: u64 = 4 << 20;
const MAX_THREADS: usize = 4;

/// Reads an array of `size` bytes. Each thread calls `open` for a reader of its own.
pub(crate) fn read<R: Read + Seek>(
    open: impl Fn() -> io::Result<R> + Sync,
    size: u64,
) -> Result<Decoded, Error> {
    let mut reader = open()?;
    let array = header::read(&mut reader, size)?;
    let threads = match (size / BYTES_PER_THREAD) as usize {
        0 | 1 => 1,
        wanted => thread::available_parallelism().map_or(1, usize::from).min(wanted).min(MAX_THREADS),
    };
    let share = |index: usize| array.lines * index / threads..array.lines * (index + 1) / threads;
    let lines = thread::scope(|scope| {
        let (open, array) = (&open, &array);
        let others: Vec<_> = (1..threads)
            .map(share)
            .map(|lines| scope.spawn(move || read_lines(&mut open()?, array, lines)))
            .collect();
        let mut lines = read_lines(&mut reader, array, share(0))?;
        for other in others {
            lines.extend(other.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))?);
        }
        Ok::<_, Error>(lines)
    })?;
    let map = Map::from_columns(lines);
    let mut decoded = Decoded::new(if array.fortran_order { map.transposed() } else { map });
    match array.element.integer() {
        Some(dtype) => decoded.dtype = dtype,
        None => decoded.notes.push("the array does not hold integers; saving it writes <i8".to_owned()),
    }
    if size > array.data_end {
        let rest = format!("the {} bytes stored after the array", size - array.data_end);
        decoded.notes.push(format!("only the first array was read, not {rest}"));
        decoded.unread.push(rest);
    }
    Ok(decoded)
}

/// What a file holds after its first array. Calling `np.save` twice on one open file puts a second there.
pub(crate) fn after_first_array(file: &[u8]) -> &[u8] {
    header::read(&mut &*file, file.len() as u64).map_or(&[], |array| &file[array.data_end as usize..])
}

fn read_lines(
    reader: &mut (impl Read + Seek),
    array: &Array,
    lines: Range<usize>,
) -> Result<Vec<Arc<[Tile]>>, Error> {
    let line_bytes = array.line_length * array.element.bytes();
    let lines_per_chunk = (CHUNK_BYTES / line_bytes).clamp(1, lines.len().max(1));
    reader.seek(SeekFrom::Start(array.data_start + (lines.start * line_bytes) as u64))?;
    let mut buffer = vec![0; lines_per_chunk * line_bytes];
    let mut tiles = vec![Tile::Void; array.line_length];
    let mut read: Vec<Arc<[Tile]>> = Vec::with_capacity(lines.len());
    while read.len() < lines.len() {
        let chunk = &mut buffer[..lines_per_chunk.min(lines.len() - read.len()) * line_bytes];
        reader.read_exact(chunk)?;
        for line in chunk.chunks_exact(line_bytes) {
            array.element.narrow(line, &mut tiles).map_err(|(index, value)| {
                let (line, index) = ((lines.start + read.len()) as i32, index as i32);
                let pos = if array.fortran_order { Pos::new(index, line) } else { Pos::new(line, index) };
                Error::not_a_tile(value, pos, EXPECTED_IDS)
            })?;
            // Most columns of a dungeon repeat their neighbour, and fresh memory costs more than comparing.
            let twin = read.last().filter(|last| same_tiles(last, &tiles));
            read.push(twin.map_or_else(|| Arc::from(tiles.as_slice()), Arc::clone));
        }
    }
    Ok(read)
}

pub(crate) fn write(map: &Map, dtype: Dtype, out: &mut dyn Write) -> io::Result<()> {
    out.write_all(&header::for_map(map, dtype))?;
    let mut line = vec![0; map.height() as usize * dtype.bytes()];
    for x in 0..map.width() {
        for (element, tile) in line.chunks_exact_mut(dtype.bytes()).zip(map.column(x)) {
            element[dtype.low_byte()] = tile.id();
        }
        out.write_all(&line)?;
    }
    Ok(())
}
