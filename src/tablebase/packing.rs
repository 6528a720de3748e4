//! How each version of the file format compresses a block.

use std::iter;

use miniz_oxide::deflate::core::{self as deflate, CompressionStrategy, CompressorOxide, TDEFLFlush};

#[derive(Clone, Copy)]
pub enum Version {
    Lz4 = 1,
    /// Half the size, as a table has few distinct values, which LZ4 cannot exploit.
    Deflate = 2,
}

impl Version {
    pub const LATEST: Self = Self::Deflate;

    pub fn numbered(number: u16) -> Option<Self> {
        [Self::Lz4, Self::Deflate].into_iter().find(|&version| version as u16 == number)
    }

    /// Returns how many entries it wrote.
    pub fn unpack(self, packed: &[u8], entries: &mut [u8]) -> Option<usize> {
        match self {
            // That target has no files, and its download has no room for an unused decoder.
            _ if cfg!(all(target_family = "wasm", target_os = "unknown")) => None,
            Self::Lz4 => lz4_flex::block::decompress_into(packed, entries).ok(),
            Self::Deflate => {
                miniz_oxide::inflate::decompress_slice_iter_to_slice(entries, iter::once(packed), false, true).ok()
            }
        }
    }
}

/// Packs blocks for the latest version.
pub struct Packer(Box<CompressorOxide>);

impl Packer {
    pub fn new() -> Self {
        // Matching only runs of one value is three times as quick as a search for matches, and packs tables tighter.
        let flags = deflate::create_comp_flags_from_zip_params(6, -15, CompressionStrategy::RLE as i32);
        Self(Box::new(CompressorOxide::new(flags)))
    }

    pub fn pack(&mut self, entries: &[u8]) -> Vec<u8> {
        let mut packed = Vec::new();
        self.0.reset();
        deflate::compress_to_output(&mut self.0, entries, TDEFLFlush::Finish, |bytes| {
            packed.extend(bytes);
            true
        });
        packed
    }
}
