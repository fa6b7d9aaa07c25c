//! Reports in serde. A fault or a warning is written as its sentence, so they cannot be read back.

use std::fmt::Display;

use serde::ser::{Serialize, SerializeStruct, Serializer};

use crate::{Diagnostic, Report};

impl Serialize for Report {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut fields = serializer.serialize_struct("Report", 9)?;
        fields.serialize_field("number", &self.number)?;
        fields.serialize_field("span", &self.span)?;
        fields.serialize_field("plies", &self.plies)?;
        fields.serialize_field("result", self.result.as_str())?;
        fields.serialize_field("partial", &self.partial)?;
        fields.serialize_field("windows_1252", &self.windows_1252)?;
        fields.serialize_field("error", &self.error.as_deref())?;
        fields.serialize_field("variation_faults", self.variation_faults.as_slice())?;
        fields.serialize_field("warnings", self.warnings.as_slice())?;
        fields.end()
    }
}

impl<K: Display> Serialize for Diagnostic<K> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut fields = serializer.serialize_struct("Diagnostic", 8)?;
        fields.serialize_field("message", self.kind.to_string().as_str())?;
        fields.serialize_field("game", &self.game)?;
        fields.serialize_field("line", &self.line)?;
        fields.serialize_field("column", &self.column)?;
        fields.serialize_field("token", self.token.as_str())?;
        fields.serialize_field("excerpt", self.excerpt.as_str())?;
        fields.serialize_field("highlight", &self.highlight)?;
        fields.serialize_field("players", &self.players.as_deref())?;
        fields.end()
    }
}
