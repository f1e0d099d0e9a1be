//! A character's picture: a small square JPEG, which copies of a sheet share.

use std::hash::{DefaultHasher, Hasher};
use std::io::Cursor;
use std::sync::Arc;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use image::codecs::jpeg::JpegEncoder;
use image::{DynamicImage, ImageDecoder, ImageError, ImageReader, RgbImage, imageops};

use crate::limits::{PICTURE_MIB, PICTURE_PIXELS};
use crate::refusal::Result;

/// The most pixels along each side of a stored portrait.
const SIDE: u32 = 256;
/// The longer side of a picture while it is being cropped. Every graphics card takes a texture of this size.
const WORKING_SIDE: u32 = 2048;
const JPEG_QUALITY: u8 = 85;
/// The limit on a stored portrait's size. It is more than any JPEG of `SIDE` and `JPEG_QUALITY` takes.
const STORED_BYTES: usize = 256 << 10;
/// The level of grey that shows through a transparent picture.
const BACKGROUND_GREY: u8 = 128;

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

/// Decodes a picture. Its size is checked from the header, before any memory is taken for the pixels.
fn decode(bytes: &[u8], most_pixels: u32) -> Result<DynamicImage> {
    let unreadable = |cause: ImageError| refusal!("this is not a PNG, JPEG or WebP picture that can be read ({cause})");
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

/// A picture that a portrait can be cut from.
#[derive(Clone)]
pub struct Picture(Arc<RgbImage>);

/// A square within a picture. Each field runs from 0 to 1.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Crop {
    /// The square's side, as a share of the picture's shorter side.
    pub size: f32,
    /// `across` and `down` say how far the square is from the left and from the top, as shares of how far it can move.
    pub across: f32,
    pub down: f32,
}

impl Default for Crop {
    /// The default crop keeps the very top of a tall picture, where the head usually is.
    fn default() -> Self {
        Self { size: 1.0, across: 0.5, down: 0.0 }
    }
}

impl Picture {
    /// Reads a PNG, a JPEG or a WebP, and scales it down to what any crop of it needs.
    pub fn read(bytes: &[u8]) -> Result<Self> {
        require!(bytes.len() <= PICTURE_MIB << 20, "a picture can be at most {PICTURE_MIB} MiB");
        let whole = decode(bytes, PICTURE_PIXELS)?;
        let is_large = whole.width().max(whole.height()) > WORKING_SIDE;
        let small = if is_large { whole.thumbnail(WORKING_SIDE, WORKING_SIDE) } else { whole }.into_rgba8();
        let opaque = RgbImage::from_fn(small.width(), small.height(), |x, y| {
            let [colour @ .., alpha] = small[(x, y)].0.map(u16::from);
            colour.map(|part| ((part * alpha + u16::from(BACKGROUND_GREY) * (255 - alpha)) / 255) as u8).into()
        });
        Ok(Self(opaque.into()))
    }

    pub fn pixels(&self) -> &RgbImage {
        &self.0
    }

    /// The left edge, the top edge and the side of a crop, in pixels.
    pub fn square(&self, crop: Crop) -> [u32; 3] {
        let (width, height) = self.0.dimensions();
        let share = |share: f32, whole: u32| (share.clamp(0.0, 1.0) * whole as f32).round() as u32;
        let side = share(crop.size, width.min(height)).max(1);
        [share(crop.across, width - side), share(crop.down, height - side), side]
    }

    pub fn portrait(&self, crop: Crop) -> Result<Portrait> {
        let [left, top, side] = self.square(crop);
        let square = imageops::crop_imm(&*self.0, left, top, side, side);
        let small = imageops::thumbnail(&*square, side.min(SIDE), side.min(SIDE));
        let mut jpeg = Vec::new();
        let written = JpegEncoder::new_with_quality(&mut jpeg, JPEG_QUALITY).encode_image(&small);
        written.map_err(|cause| refusal!("the picture could not be scaled down ({cause})"))?;
        Ok(Portrait::of_jpeg(jpeg))
    }
}

impl Portrait {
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

    /// An id that tells this portrait from others. The same portrait may have a different id in another release.
    pub fn id(&self) -> String {
        format!("{:016x}", self.id)
    }

    pub fn base64(&self) -> String {
        STANDARD.encode(&self.jpeg)
    }

    /// The size of the JPEG, in bytes.
    pub fn bytes(&self) -> usize {
        self.jpeg.len()
    }

    pub fn pixels(&self) -> Result<RgbImage> {
        decode(&self.jpeg, SIDE).map(DynamicImage::into_rgb8)
    }
}
