//! A file's bytes as text. The program's zstd is C, so this has a decoder of its own.

use boardsift::embed::decoded;
use ruzstd::decoding::errors::FrameDecoderError::ReadFrameHeaderError;
use ruzstd::decoding::errors::ReadFrameHeaderError::SkipFrame;
use ruzstd::decoding::{BlockDecodingStrategy, FrameDecoder};
use std::io::{self, BufRead, Cursor, Read};

/// Unpacks by the name's extension and decodes by byte order mark, as the program does.
pub fn unpack(name: &str, bytes: Vec<u8>) -> Box<dyn Read + Send> {
    let bytes = Cursor::new(bytes);
    match name.to_ascii_lowercase().rsplit('.').next() {
        Some("gz") => decoded(flate2::read::MultiGzDecoder::new(bytes)),
        Some("zst") => decoded(Frames { bytes, decoder: FrameDecoder::new() }),
        _ => decoded(bytes),
    }
}

/// All the frames of a zstd file. The decoder itself ends with the first.
struct Frames {
    bytes: Cursor<Vec<u8>>,
    decoder: FrameDecoder,
}

impl Read for Frames {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let Self { bytes, decoder } = self;
        while decoder.can_collect() == 0 {
            if !decoder.is_finished() {
                let one_block = BlockDecodingStrategy::UptoBlocks(1);
                decoder.decode_blocks(&mut *bytes, one_block).map_err(io::Error::other)?;
            } else if bytes.fill_buf()?.is_empty() {
                return Ok(0);
            } else {
                match decoder.reset(&mut *bytes) {
                    Err(ReadFrameHeaderError(SkipFrame { length, .. })) => {
                        bytes.consume(length as usize)
                    }
                    started => started.map_err(io::Error::other)?,
                }
            }
        }
        decoder.read(buffer)
    }
}
