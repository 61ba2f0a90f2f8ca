//! The cells of a Tiled layer in each of their encodings. They run along rows, from the top down.

use std::borrow::Cow;
use std::fmt::Write as _;
use std::io::{self, BufReader, Read};

use base64::prelude::{BASE64_STANDARD, Engine};
use flate2::read::{GzDecoder, GzEncoder, ZlibDecoder, ZlibEncoder};
use ruzstd::decoding::StreamingDecoder;
use ruzstd::encoding::{CompressionLevel, compress_to_vec};

use crate::{Error, ErrorKind, Pos, Rect};

#[derive(PartialEq)]
pub(super) enum Cells<'a> {
    Listed(Vec<u32>),
    Csv(Cow<'a, str>),
    Base64(Cow<'a, str>, Compression),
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
            Cells::Listed(cells) => cells.iter().try_for_each(|&cell| place(Ok(cell)))?,
            Cells::Csv(text) => {
                let mut cells = text.trim_end().split_terminator(',').map(str::trim_ascii);
                cells.try_for_each(|cell| place(cell.parse().map_err(|_| cell)))?;
            }
            Cells::Base64(text, compression) => {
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
}

pub(super) fn in_order(area: Rect) -> impl Iterator<Item = Pos> {
    (area.min.y..area.max.y).flat_map(move |y| (area.min.x..area.max.x).map(move |x| Pos::new(x, y)))
}

/// Numbers and commas with one row a line, which both XML and JSON take.
pub(super) fn as_rows(area: Rect, cell: impl Fn(Pos) -> u32) -> String {
    let mut text = String::new();
    for pos in in_order(area) {
        match cell(pos) {
            digit @ 0..10 => text.push(char::from(b'0' + digit as u8)),
            cell => drop(write!(text, "{cell}")),
        }
        text.push_str(if pos.x + 1 == area.max.x { ",\n" } else { "," });
    }
    text.truncate(text.len() - ",\n".len());
    text
}

pub(super) fn as_base64(
    area: Rect,
    cell: impl Fn(Pos) -> u32,
    compression: Compression,
) -> io::Result<String> {
    let bytes: Vec<u8> = in_order(area).flat_map(|pos| cell(pos).to_le_bytes()).collect();
    let (level, mut packed) = (flate2::Compression::default(), Vec::new());
    match compression {
        Compression::None => packed = bytes,
        Compression::Zlib => drop(ZlibEncoder::new(&*bytes, level).read_to_end(&mut packed)?),
        Compression::Gzip => drop(GzEncoder::new(&*bytes, level).read_to_end(&mut packed)?),
        Compression::Zstd => packed = compress_to_vec(&*bytes, CompressionLevel::Fastest),
    }
    Ok(BASE64_STANDARD.encode(packed))
}
