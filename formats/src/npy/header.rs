//! The header of a `.npy` file, and the checks that make parsing it safe.

use std::io::Read;

use ndarray_npy::npy::header::Header;

use crate::dtype::{Dtype, Element};
use crate::error::{Error, ErrorKind};
use crate::map::{Map, checked_size};

const MAGIC: &[u8] = b"\x93NUMPY";
/// NumPy's own default limit.
const MAX_HEADER_BYTES: usize = 10_000;
/// The dictionary and the shape. The parser takes exponential time over nested brackets.
const MAX_BRACKETS: usize = 2;

/// How the values are laid out: `lines` of `line_length`, which are columns unless in Fortran order.
pub(super) struct Array {
    pub(super) element: Element,
    pub(super) fortran_order: bool,
    pub(super) lines: usize,
    pub(super) line_length: usize,
    pub(super) data_start: u64,
    pub(super) data_end: u64,
}

pub(super) fn read(reader: &mut impl Read, size: u64) -> Result<Array, Error> {
    let mut start = Vec::with_capacity(MAX_HEADER_BYTES + 12);
    reader.take(MAX_HEADER_BYTES as u64 + 12).read_to_end(&mut start)?;
    let data_start = checked_length(&start)?;
    modernise(&mut start[..data_start]);
    let (element, [width, height], fortran_order) = parse(&start[..data_start])?;
    checked_size(width as u64, height as u64)?;
    let needed = (data_start + width * height * element.bytes()) as u64;
    if size < needed {
        return Err(Error::damaged(format!("the file is cut short: it has {size} of {needed} bytes")));
    }
    let (lines, line_length) = if fortran_order { (height, width) } else { (width, height) };
    Ok(Array { element, fortran_order, lines, line_length, data_start: data_start as u64, data_end: needed })
}

/// The element, the shape, and whether it is in Fortran order.
fn parse(mut header: &[u8]) -> Result<(Element, [usize; 2], bool), Error> {
    if let Some((descriptor, shape)) = as_usually_written(header) {
        return Ok((Element::parse(descriptor)?, shape, false));
    }
    let header =
        Header::from_reader(&mut header).map_err(|_| Error::damaged("the array's header is damaged"))?;
    let element = Element::parse(header.type_descriptor.as_string().map_or("", String::as_str))?;
    let &[width, height] = header.shape.as_slice() else {
        let message =
            format!("the array is {}-D, with shape {:?}; a map is 2-D", header.shape.len(), header.shape);
        return Err(Error::damaged(message));
    };
    Ok((element, [width, height], header.layout.is_fortran()))
}

/// Parsing it as Python would take a tenth of the time that checking a usual map does.
fn as_usually_written(header: &[u8]) -> Option<(&str, [usize; 2])> {
    let text = std::str::from_utf8(header.strip_prefix(MAGIC)?.strip_prefix(&[1, 0, 118, 0])?).ok()?;
    let fields = text.strip_suffix('\n')?.trim_end().strip_prefix("{'descr': '")?.strip_suffix("), }")?;
    let (descriptor, shape) = fields.split_once("', 'fortran_order': False, 'shape': (")?;
    let (width, height) = shape.split_once(", ")?;
    Some((descriptor, [width.parse().ok()?, height.parse().ok()?]))
}

/// Blanks what only Python 2 wrote: the `L` of `(256L, 256L)`, and the `u` of `u'<i8'`.
fn modernise(header: &mut [u8]) {
    let text_start = if header[MAGIC.len()] == 1 { 10 } else { 12 };
    for at in text_start + 1..header.len().saturating_sub(1) {
        let is_long = header[at] == b'L' && header[at - 1].is_ascii_digit();
        let is_unicode =
            header[at] == b'u' && b"{:, ".contains(&header[at - 1]) && b"'\"".contains(&header[at + 1]);
        if is_long || is_unicode {
            header[at] = b' ';
        }
    }
}

/// The length of the whole header, once it is known to be short and shallow.
fn checked_length(start: &[u8]) -> Result<usize, Error> {
    let cut_short = || Error::damaged("the file is cut short inside its header");
    let (prefix, length) = match start.strip_prefix(MAGIC) {
        Some(&[1, _, a, b, ..]) => (10, usize::from(u16::from_le_bytes([a, b]))),
        Some(&[2 | 3, _, a, b, c, d, ..]) => (12, u32::from_le_bytes([a, b, c, d]) as usize),
        Some(&[version @ (0 | 4..), ..]) => {
            let message = format!("the file has .npy version {version}; versions 1 to 3 can be read");
            return Err(Error::new(ErrorKind::Unsupported, message));
        }
        Some(_) => return Err(cut_short()),
        None => return Err(if MAGIC.starts_with(start) { cut_short() } else { other_kind_of_file(start) }),
    };
    if length > MAX_HEADER_BYTES {
        let message = format!("the header claims {length} bytes; the limit is {MAX_HEADER_BYTES}");
        return Err(Error::new(ErrorKind::TooLarge, message));
    }
    let text = start.get(prefix..prefix + length).ok_or_else(cut_short)?;
    if text.iter().filter(|byte| b"([{".contains(byte)).count() > MAX_BRACKETS {
        return Err(Error::damaged("the array holds records or nested values, not tile ids"));
    }
    Ok(prefix + length)
}

fn other_kind_of_file(start: &[u8]) -> Error {
    Error::damaged(match start {
        [b'P', b'K', ..] => "this is a .npz archive, not one array; save the map with `np.save`",
        [0x80, 2..=5, ..] => "this is a Python pickle, not an array; save the map with `np.save`",
        _ => "this is not a NumPy array: the file does not start as .npy files do",
    })
}

/// What `np.save` writes. It leaves room for the first axis to grow to 21 digits and pads to a multiple
/// of 64 bytes, which for every map comes to 128.
pub(super) fn for_map(map: &Map, dtype: Dtype) -> Vec<u8> {
    let (width, height) = (map.width(), map.height());
    let fields = format!("{{'descr': '{dtype}', 'fortran_order': False, 'shape': ({width}, {height}), }}");
    [MAGIC, &[1, 0, 118, 0], format!("{fields:117}\n").as_bytes()].concat()
}
