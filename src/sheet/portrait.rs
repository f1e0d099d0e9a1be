//! A character's picture: a small square JPEG, which copies of a sheet share.

use std::hash::{DefaultHasher, Hasher};
use std::io::Cursor;
use std::sync::Arc;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use image::codecs::jpeg::JpegEncoder;
use image::{DynamicImage, ImageDecoder, ImageError, ImageReader, RgbImage};

use crate::limits::{PICTURE_MIB, PICTURE_PIXELS};
use crate::refusal::Result;

const SIDE: u32 = 256;
const QUALITY: u8 = 85;
/// More than any picture of that size and quality takes.
const STORED_BYTES: usize = 256 << 10;
/// What shows through a transparent picture.
const GROUND: u8 = 128;

#[derive(Clone, PartialEq, Eq)]
pub struct Portrait {
    id: u64,
    jpeg: Arc<[u8]>,
}

impl std::fmt::Debug for Portrait {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "Portrait({})", self.id())
    }
}

/// The size is checked from the header, before any memory is taken for the pixels.
fn decode(bytes: &[u8], most_pixels: u32) -> Result<DynamicImage> {
    let unreadable = |cause: ImageError| refusal!("this is not a PNG or JPEG picture that can be read ({cause})");
    let reader =
        ImageReader::new(Cursor::new(bytes)).with_guessed_format().map_err(|cause| unreadable(cause.into()))?;
    let mut decoder = reader.into_decoder().map_err(unreadable)?;
    let (width, height) = decoder.dimensions();
    require!(
        (1..=most_pixels).contains(&width) && (1..=most_pixels).contains(&height),
        "a picture can be at most {most_pixels} pixels on a side, not {width}×{height}"
    );
    let orientation = decoder.orientation().map_err(unreadable)?;
    let mut picture = DynamicImage::from_decoder(decoder).map_err(unreadable)?;
    picture.apply_orientation(orientation);
    Ok(picture)
}

impl Portrait {
    /// Crops a PNG or a JPEG to a square, and scales it down. A tall one keeps its top, where a face is.
    pub fn of_picture(bytes: &[u8]) -> Result<Self> {
        require!(bytes.len() <= PICTURE_MIB << 20, "a picture can be at most {PICTURE_MIB} MiB");
        let picture = decode(bytes, PICTURE_PIXELS)?;
        let side = picture.width().min(picture.height());
        let square = picture.crop_imm((picture.width() - side) / 2, (picture.height() - side) / 8, side, side);
        let small = square.thumbnail_exact(side.min(SIDE), side.min(SIDE)).into_rgba8();
        let opaque = RgbImage::from_fn(small.width(), small.height(), |x, y| {
            let [colour @ .., alpha] = small[(x, y)].0.map(u16::from);
            colour.map(|part| ((part * alpha + u16::from(GROUND) * (255 - alpha)) / 255) as u8).into()
        });
        let mut jpeg = Vec::new();
        let written = JpegEncoder::new_with_quality(&mut jpeg, QUALITY).encode_image(&opaque);
        written.map_err(|cause| refusal!("the picture could not be scaled down ({cause})"))?;
        Ok(Self::of_jpeg(jpeg))
    }

    /// The reverse of [`Portrait::base64`].
    pub fn of_base64(text: &str) -> Result<Self> {
        let jpeg = STANDARD.decode(text).map_err(|cause| refusal!("a portrait is not Base64 ({cause})"))?;
        require!(jpeg.len() <= STORED_BYTES, "a stored portrait can be at most {} KiB", STORED_BYTES >> 10);
        decode(&jpeg, SIDE).map(|_| Self::of_jpeg(jpeg))
    }

    fn of_jpeg(jpeg: Vec<u8>) -> Self {
        let mut hasher = DefaultHasher::new();
        hasher.write(&jpeg);
        Self { id: hasher.finish(), jpeg: jpeg.into() }
    }

    /// Tells it from other portraits. It may differ in another release.
    pub fn id(&self) -> String {
        format!("{:016x}", self.id)
    }

    pub fn base64(&self) -> String {
        STANDARD.encode(&self.jpeg)
    }

    pub fn bytes(&self) -> usize {
        self.jpeg.len()
    }

    pub fn pixels(&self) -> Result<RgbImage> {
        decode(&self.jpeg, SIDE).map(DynamicImage::into_rgb8)
    }
}
