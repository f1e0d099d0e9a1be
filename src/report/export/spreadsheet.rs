//! Writing a table as CSV.

use crate::refusal::Result;

/// Without this mark at the start of a file, Excel reads UTF-8 as an older encoding.
const BYTE_ORDER_MARK: &str = "\u{feff}";

pub fn write(records: &[Vec<String>]) -> Result<Vec<u8>> {
    let mut writer = csv::Writer::from_writer(Vec::from(BYTE_ORDER_MARK));
    let failed = |error: &dyn std::error::Error| refusal!("the table could not be written: {error}");
    records.iter().try_for_each(|record| writer.write_record(record)).map_err(|error| failed(&error))?;
    writer.into_inner().map_err(|error| failed(&error))
}
