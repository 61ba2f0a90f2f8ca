//! The one line that a player pastes to join.

use std::fmt;
use std::net::{IpAddr, SocketAddr};
use std::str::FromStr;

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;

use crate::wire::Secret;

pub const DEFAULT_PORT: u16 = 5555;
const SCHEME: &str = "doppelforge://";
const MAX_BYTES: usize = 1000;

/// The first half of the SHA-256 of the server's certificate.
pub type Fingerprint = [u8; 16];
/// The whole SHA-256 of the certificate that the server shows to browsers, which accept no less.
pub type BrowserFingerprint = [u8; 32];

/// Where a server is and, unless it is a plain address, how to know it and be let in.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Invite {
    pub host: String,
    pub port: u16,
    pub keys: Option<(Fingerprint, Secret)>,
    /// Invites of earlier releases end before this.
    pub browser_fingerprint: Option<BrowserFingerprint>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum BadInvite {
    #[error("that is neither an invite ({SCHEME}…) nor an address such as 127.0.0.1:{DEFAULT_PORT}")]
    Unrecognised,
    #[error("the invite is cut short or mistyped; copy the whole line again")]
    Damaged,
    #[error("an invite is one line of at most {MAX_BYTES} bytes; paste that line alone")]
    TooLong,
}

impl Invite {
    pub fn new(
        address: SocketAddr,
        fingerprints: (Fingerprint, BrowserFingerprint),
        secret: Secret,
    ) -> Invite {
        Invite {
            host: address.ip().to_string(),
            port: address.port(),
            keys: Some((fingerprints.0, secret)),
            browser_fingerprint: Some(fingerprints.1),
        }
    }

    /// A link that makes the published page at this address join. A browser never sends what follows the `#`.
    pub fn link(&self, page: &str) -> String {
        let page = page.trim().split('#').next().unwrap_or_default().replace(' ', "%20");
        format!("{page}#join={self}")
    }

    /// The host and port, which are no secret.
    pub fn address(&self) -> String {
        if self.host.contains(':') {
            format!("[{}]:{}", self.host, self.port)
        } else {
            format!("{}:{}", self.host, self.port)
        }
    }
}

impl fmt::Display for Invite {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.keys {
            Some((fingerprint, secret)) => {
                let browser = self.browser_fingerprint.as_slice().as_flattened();
                let keys = URL_SAFE_NO_PAD.encode([&fingerprint, &secret.0, browser].concat());
                write!(f, "{SCHEME}{}/{keys}", self.address())
            }
            None => f.write_str(&self.address()),
        }
    }
}

impl FromStr for Invite {
    type Err = BadInvite;

    /// An invite is found among whatever a chat program or a shell prompt has put around it.
    fn from_str(pasted: &str) -> Result<Invite, BadInvite> {
        if pasted.len() > MAX_BYTES {
            return Err(BadInvite::TooLong);
        }
        let Some(start) = pasted.to_ascii_lowercase().find(SCHEME) else {
            let (host, port) = parse_address(pasted.trim()).ok_or(BadInvite::Unrecognised)?;
            return Ok(Invite { host, port, keys: None, browser_fingerprint: None });
        };
        let parse = || {
            let (address, rest) = pasted[start + SCHEME.len()..].split_once('/')?;
            let code = rest.split(|c: char| !c.is_ascii_alphanumeric() && c != '-' && c != '_').next()?;
            let keys = URL_SAFE_NO_PAD.decode(code).ok()?;
            let (fingerprint, rest) = keys.split_first_chunk()?;
            let (secret, rest) = rest.split_first_chunk()?;
            let browser_fingerprint = if rest.is_empty() { None } else { Some(rest.try_into().ok()?) };
            let (host, port) = parse_address(address)?;
            Some(Invite { host, port, keys: Some((*fingerprint, Secret(*secret))), browser_fingerprint })
        };
        parse().ok_or(BadInvite::Damaged)
    }
}

/// Whether a page at this address may join. Browsers allow it only to one that cannot have been changed on its way.
pub fn check_page_address(page: &str) -> Result<(), &'static str> {
    let page = page.trim().to_ascii_lowercase();
    let is_trusted = match page.split_once("://") {
        Some(("https" | "file", rest)) => !rest.is_empty(),
        Some(("http", rest)) => matches!(rest.split([':', '/']).next(), Some("localhost" | "127.0.0.1")),
        _ => false,
    };
    is_trusted
        .then_some(())
        .ok_or("a browser joins only from an https:// address, from localhost or from a file://")
}

fn parse_address(text: &str) -> Option<(String, u16)> {
    if let Ok(address) = text.parse::<SocketAddr>() {
        return (address.port() != 0).then(|| (address.ip().to_string(), address.port()));
    }
    if let Ok(ip) = text.trim_matches(['[', ']']).parse::<IpAddr>() {
        return Some((ip.to_string(), DEFAULT_PORT));
    }
    let (host, port) = text
        .split_once(':')
        .map_or(Some((text, DEFAULT_PORT)), |(host, port)| Some((host, port.parse().ok()?)))?;
    // The standard for host names has no `_`, but machines and containers are called so, and resolve.
    let is_name = !host.is_empty() && host.chars().all(|c| c.is_ascii_alphanumeric() || ".-_".contains(c));
    (is_name && port != 0).then(|| (host.to_owned(), port))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_invite_is_found_in_the_text_around_it() {
        for address in ["127.0.0.1:5000", "[::1]:9"] {
            let invite = Invite::new(address.parse().unwrap(), ([251; 16], [9; 32]), Secret([7; 16]));
            for pasted in ["{}", "  {}\r\n", "editor join '{}'", "Come and play: <{}>.", "`{}`"] {
                assert_eq!(pasted.replace("{}", &invite.to_string()).parse(), Ok(invite.clone()), "{pasted}");
            }
            assert_eq!(invite.to_string().replace("doppel", "Doppel").parse(), Ok(invite.clone()));
            let whole = invite.to_string();
            assert_eq!(whole[..whole.len() - 3].parse::<Invite>(), Err(BadInvite::Damaged));
        }
    }

    #[test]
    fn an_invite_of_an_earlier_release_is_still_read() {
        let line = "doppelforge://127.0.0.1:5555/AQEBAQEBAQEBAQEBAQEBAQcHBwcHBwcHBwcHBwcHBwc";
        let invite: Invite = line.parse().unwrap();
        assert_eq!((invite.keys, invite.browser_fingerprint), (Some(([1; 16], Secret([7; 16]))), None));
        assert_eq!(invite.to_string(), line);
    }

    #[test]
    fn a_link_keeps_the_invite_out_of_the_request_and_is_itself_an_invite() {
        let invite = Invite::new("[::1]:9".parse().unwrap(), ([1; 16], [9; 32]), Secret([7; 16]));
        let link = invite.link(" https://example.org/our game.html#join=old\n");
        assert_eq!(link, format!("https://example.org/our%20game.html#join={invite}"));
        assert_eq!(link.parse(), Ok(invite));
    }

    #[test]
    fn only_a_page_that_a_browser_trusts_makes_a_link() {
        for trusted in
            ["https://example.org/", " HTTPS://a", "file:///a.html", "http://localhost:8000/a.html"]
        {
            assert_eq!(check_page_address(trusted), Ok(()), "{trusted}");
        }
        for other in ["", "https://", "example.org", "http://example.org", "http://localhost.example.org"] {
            assert!(check_page_address(other).is_err(), "{other}");
        }
    }

    #[test]
    fn a_host_name_may_have_underscores() {
        let invite = Invite::new("127.0.0.1:5000".parse().unwrap(), ([1; 16], [9; 32]), Secret([7; 16]));
        let renamed = invite.to_string().replace("127.0.0.1", "ann_laptop.home-lan");
        assert_eq!(renamed.parse(), Ok(Invite { host: "ann_laptop.home-lan".into(), ..invite }));
        assert_eq!("game_server".parse::<Invite>().unwrap().address(), "game_server:5555");
    }

    #[test]
    fn a_plain_address_may_leave_out_the_port() {
        let address = |text: &str| text.parse::<Invite>().map(|invite| invite.to_string());
        assert_eq!(address("localhost"), Ok("localhost:5555".into()));
        assert_eq!(address("::1"), Ok("[::1]:5555".into()));
        assert_eq!(address(" 127.0.0.1:80 "), Ok("127.0.0.1:80".into()));
        for nonsense in ["", "two words", "localhost:port", "localhost:0", "maps/crypt.ron"] {
            assert_eq!(address(nonsense), Err(BadInvite::Unrecognised), "{nonsense}");
        }
        assert_eq!(address(&"a".repeat(1001)), Err(BadInvite::TooLong));
    }
}
