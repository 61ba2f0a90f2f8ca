//! The cells of a Tiled layer in each of their encodings. They run along rows, from the top down.

use std::borrow::Cow;
use std::fmt::Write as _;
use std::io::{self, BufReader, Read};
use std::ops::Range;

use base64::prelude::{BASE64_STANDARD, Engine};
use flate2::read::{GzDecoder, GzEncoder, ZlibDecoder, ZlibEncoder};
use ruzstd::decoding::StreamingDecoder;
use ruzstd::encoding::{CompressionLevel, compress_to_vec};

use crate::error::{Error, ErrorKind};
use crate::geometry::{Pos, Rect};
use crate::splice::{Splice, range_in};

pub(super) const ERASED: u32 = 0;

/// One block's cells, still encoded, and where in the file they stand.
pub(super) enum Cells<'a> {
    /// The old XML encoding, with a tag for each.
    Tags(Vec<(u32, Range<usize>)>),
    /// Numbers with commas between them, in XML or inside a JSON array.
    Numbers(Cow<'a, str>, Range<usize>),
    Base64(Cow<'a, str>, Range<usize>, Compression),
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Encoding {
    Tags,
    Numbers,
    Base64(Compression),
}

impl Encoding {
    /// The cells of a block that is `width` wide.
    pub(super) fn write(self, cells: &[u32], width: i32) -> String {
        match self {
            Encoding::Tags => cells.iter().map(|&cell| as_tag(cell)).collect::<Vec<_>>().join("\n"),
            Encoding::Numbers => as_rows(cells.iter().copied(), width),
            Encoding::Base64(compression) => as_base64(cells, compression),
        }
    }
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Compression {
    None,
    Zlib,
    Gzip,
    Zstd,
}

impl Compression {
    pub(super) fn named(name: &str) -> Result<Compression, Error> {
        match name {
            "" => Ok(Compression::None),
            "zlib" => Ok(Compression::Zlib),
            "gzip" => Ok(Compression::Gzip),
            "zstd" => Ok(Compression::Zstd),
            _ => Err(Error::new(
                ErrorKind::Unsupported,
                format!("the layer's compression, {name:?}, is unknown"),
            )),
        }
    }

    fn reader(self, bytes: &[u8]) -> io::Result<Box<dyn Read + '_>> {
        Ok(match self {
            Compression::None => Box::new(bytes),
            Compression::Zlib => Box::new(ZlibDecoder::new(bytes)),
            Compression::Gzip => Box::new(GzDecoder::new(bytes)),
            Compression::Zstd => Box::new(StreamingDecoder::new(bytes).map_err(io::Error::other)?),
        })
    }
}

impl Cells<'_> {
    /// Visits each cell of `area`. Decoding stops at one cell too many, however much would follow.
    pub(super) fn for_each(
        &self,
        area: Rect,
        mut visit: impl FnMut(Pos, u32) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let wrong_count = |how: &str| {
            Error::damaged(format!(
                "the layer has too {how} cells for its size of {} × {}",
                area.width(),
                area.height()
            ))
        };
        let mut next = area.min;
        let mut place = |cell: Result<u32, &str>| {
            let pos = next;
            if pos.y == area.max.y {
                return Err(wrong_count("many"));
            }
            next = if pos.x + 1 == area.max.x {
                Pos::new(area.min.x, pos.y + 1)
            } else {
                Pos::new(pos.x + 1, pos.y)
            };
            let not_a_number = |text: &str| {
                Error::not_a_tile(format!("{:?}", format!("{text:.30}")), pos, "cells are whole numbers")
            };
            visit(pos, cell.map_err(not_a_number)?)
        };
        match self {
            Cells::Tags(cells) => cells.iter().try_for_each(|&(cell, _)| place(Ok(cell)))?,
            Cells::Numbers(text, _) => {
                numbers(text).try_for_each(|cell| place(cell.parse().map_err(|_| cell)))?;
            }
            Cells::Base64(text, _, compression) => {
                let damaged = |error: &dyn std::fmt::Display| {
                    Error::damaged(format!("the layer's data is damaged: {error}"))
                };
                let text: String = text.split_ascii_whitespace().collect();
                let bytes = BASE64_STANDARD.decode(text).map_err(|error| damaged(&error))?;
                let mut reader = BufReader::new(compression.reader(&bytes).map_err(|error| damaged(&error))?);
                let mut cell = [0; 4];
                loop {
                    match reader.read_exact(&mut cell) {
                        Ok(()) => place(Ok(u32::from_le_bytes(cell)))?,
                        Err(error) if error.kind() == io::ErrorKind::UnexpectedEof => break,
                        Err(error) => return Err(damaged(&error)),
                    }
                }
            }
        }
        if next.y == area.max.y { Ok(()) } else { Err(wrong_count("few")) }
    }

    pub(super) fn to_vec(&self, area: Rect) -> Result<Vec<u32>, Error> {
        let mut cells = Vec::new();
        self.for_each(area, |_, cell| {
            cells.push(cell);
            Ok(())
        })?;
        Ok(cells)
    }

    /// Puts `new` in place of these cells of `file`, changing as little text as the encoding allows. Fails
    /// if comments or entities stand among the numbers.
    pub(super) fn replace(&self, file: &str, new: &[u32], splice: &mut Splice) -> Option<()> {
        match self {
            Cells::Tags(tags) => {
                for ((_, tag), &cell) in tags.iter().zip(new).filter(|((old, _), new)| old != *new) {
                    splice.replace(tag.clone(), &as_tag(cell));
                }
            }
            Cells::Numbers(_, place) => {
                let mut old = numbers(&file[place.clone()]);
                for &cell in new {
                    let number = old.next()?;
                    if number.parse::<u32>().ok()? != cell {
                        splice.replace(range_in(file, number), &cell.to_string());
                    }
                }
            }
            Cells::Base64(_, place, compression) => {
                splice.replace(range_in(file, file[place.clone()].trim()), &as_base64(new, *compression));
            }
        }
        Some(())
    }
}

fn numbers(text: &str) -> impl Iterator<Item = &str> {
    text.trim_end().split_terminator(',').map(str::trim_ascii)
}

pub(super) fn in_order(area: Rect) -> impl Iterator<Item = Pos> {
    (area.min.y..area.max.y).flat_map(move |y| (area.min.x..area.max.x).map(move |x| Pos::new(x, y)))
}

/// Numbers and commas with one row a line, which both XML and JSON take.
pub(crate) fn as_rows(cells: impl Iterator<Item = u32>, width: i32) -> String {
    let mut text = String::new();
    for (cell, column) in cells.zip((1..=width).cycle()) {
        match cell {
            digit @ 0..10 => text.push(char::from(b'0' + digit as u8)),
            cell => drop(write!(text, "{cell}")),
        }
        text.push_str(if column == width { ",\n" } else { "," });
    }
    text.truncate(text.len() - ",\n".len());
    text
}

fn as_tag(cell: u32) -> String {
    format!("<tile gid=\"{cell}\"/>")
}

fn as_base64(cells: &[u32], compression: Compression) -> String {
    let bytes: Vec<u8> = cells.iter().flat_map(|cell| cell.to_le_bytes()).collect();
    let read_all = |encoder: &mut dyn Read| {
        let mut packed = Vec::new();
        encoder.read_to_end(&mut packed).expect("bytes in memory can be read and compressed");
        packed
    };
    let level = flate2::Compression::default();
    BASE64_STANDARD.encode(match compression {
        Compression::None => bytes,
        Compression::Zlib => read_all(&mut ZlibEncoder::new(&*bytes, level)),
        Compression::Gzip => read_all(&mut GzEncoder::new(&*bytes, level)),
        Compression::Zstd => compress_to_vec(&*bytes, CompressionLevel::Fastest),
    })
}
