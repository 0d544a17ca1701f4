//! A link: where a table is, and the key to one place at it.

use std::{fmt, str::FromStr};

use http::Uri;
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

const KEY_BYTES: usize = 16;

pub fn new_key() -> String {
    hex::encode(rand::random::<[u8; KEY_BYTES]>())
}

/// All that a server keeps of a key.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct KeyHash(#[serde(with = "hex")] [u8; 32]);

impl KeyHash {
    pub fn of(key: &str) -> Self {
        Self(Sha256::digest(key).into())
    }
}

/// As in `https://example.org/north-5f1c09aa#KEY`. The key is in the fragment, which no proxy is sent.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct Link {
    /// With no slash at its end.
    server: String,
    table: String,
    key: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum BadLink {
    #[error("it must be an address that starts with http:// or https://")]
    Address,
    #[error("it has no table after the server’s name")]
    Table,
    #[error("it must end with # and a key of 32 letters and digits. It may have been cut short")]
    Key,
}

impl Link {
    pub(super) fn new(server: &str, table: &str, key: &str) -> Self {
        Self { server: server.to_owned(), table: table.to_owned(), key: key.to_owned() }
    }

    /// The address as links have it, if it is one.
    pub fn server_at(address: &str) -> Result<String, BadLink> {
        let uri = address.parse::<Uri>().map_err(|_| BadLink::Address)?;
        let is_web = ["http://", "https://"].iter().any(|scheme| address.starts_with(scheme));
        let is_plain = is_web && uri.host().is_some() && !address.contains(['?', '#']);
        is_plain.then(|| address.trim_end_matches('/').to_owned()).ok_or(BadLink::Address)
    }

    pub fn table(&self) -> &str {
        &self.table
    }

    pub fn server(&self) -> &str {
        &self.server
    }

    pub(super) fn key(&self) -> &str {
        &self.key
    }

    /// The same place, by another way to its server.
    pub fn through(&self, server: &str) -> Self {
        Self::new(server, &self.table, &self.key)
    }

    pub(super) fn socket(&self) -> String {
        format!("{}/{}", self.server.replacen("http", "ws", 1), self.table)
    }
}

impl FromStr for Link {
    type Err = BadLink;

    fn from_str(text: &str) -> Result<Self, BadLink> {
        let (address, key) = text.trim().split_once('#').unwrap_or((text.trim(), ""));
        let address = Self::server_at(address)?;
        let (server, table) = address.rsplit_once('/').ok_or(BadLink::Table)?;
        let server = Self::server_at(server).map_err(|_| BadLink::Table)?;
        hex::decode_to_slice(key, &mut [0; KEY_BYTES]).map_err(|_| BadLink::Key)?;
        Ok(Self::new(&server, table, key))
    }
}

impl fmt::Display for Link {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}/{}#{}", self.server, self.table, self.key)
    }
}

impl From<Link> for String {
    fn from(link: Link) -> Self {
        link.to_string()
    }
}

impl TryFrom<String> for Link {
    type Error = BadLink;

    fn try_from(text: String) -> Result<Self, BadLink> {
        text.parse()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_link_is_read_or_its_fault_is_named() {
        let key = "0f".repeat(KEY_BYTES);
        let link: Link = format!(" https://example.org/games/a-1#{key}\n").parse().unwrap();
        assert_eq!((&*link.socket(), link.key()), ("wss://example.org/games/a-1", &*key));
        assert_eq!(link.to_string().parse(), Ok(link));
        for (text, fault) in [
            (format!("example.org/a#{key}"), BadLink::Address),
            (format!("file:///a#{key}"), BadLink::Address),
            (format!("http://example.org#{key}"), BadLink::Table),
            (format!("http://example.org/#{key}"), BadLink::Table),
            ("http://example.org/a".to_owned(), BadLink::Key),
            (format!("http://example.org/a#{}", &key[1..]), BadLink::Key),
        ] {
            assert_eq!(text.parse::<Link>(), Err(fault), "{text}");
        }
    }
}
