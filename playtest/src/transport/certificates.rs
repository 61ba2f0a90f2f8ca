//! A session's two certificates. The desktop's lasts for ever. A browser pins only one that is ECDSA and valid for
//! at most 14 days, so it is shown another, which is made anew when it runs out.

use std::io;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, SystemTime};

use protocol::invite::{BrowserFingerprint, Fingerprint};
use rustls::crypto::CryptoProvider;
use rustls::pki_types::{CertificateDer, PrivatePkcs8KeyDer};
use rustls::server::{ClientHello, ResolvesServerCert};
use rustls::sign::CertifiedKey;

use super::http3;

/// Also the name in the certificates, which nothing checks.
pub(crate) const PROTOCOL_NAME: &str = "doppelforge";

const HOUR: Duration = Duration::from_secs(3600);
const BROWSER_LIFETIME: Duration = HOUR.saturating_mul(13 * 24);
/// A player's clock may be this far off, either way. Twice this and the lifetime stay under 14 days.
const CLOCK_MARGIN: Duration = HOUR.saturating_mul(11);

#[allow(deprecated, reason = "ring lacks only post-quantum key exchange, which a play-test can do without")]
pub(super) fn provider() -> CryptoProvider {
    use rustls::crypto::ring::{default_provider, kx_group};
    // Left alone it prefers P-384, whose arithmetic is then most of the work of a join.
    CryptoProvider { kx_groups: vec![kx_group::X25519, kx_group::SECP256R1], ..default_provider() }
}

/// As much of the certificate's SHA-256 as is asked for.
pub(super) fn fingerprint<const N: usize>(certificate: &CertificateDer<'_>) -> [u8; N] {
    let digest = ring::digest::digest(&ring::digest::SHA256, certificate);
    std::array::from_fn(|index| digest.as_ref()[index])
}

#[derive(Debug)]
pub(crate) struct Certificates {
    desktop: Arc<CertifiedKey>,
    /// With when it was made.
    browser: Mutex<(Arc<CertifiedKey>, SystemTime)>,
}

impl Certificates {
    pub(super) fn new(now: SystemTime) -> io::Result<Certificates> {
        let desktop = self_signed(&rcgen::PKCS_ED25519, parameters()?)?;
        Ok(Certificates { desktop, browser: Mutex::new((for_browsers(now)?, now)) })
    }

    /// What an invite that is given out `now` pins.
    pub(crate) fn fingerprints(&self, now: SystemTime) -> (Fingerprint, BrowserFingerprint) {
        (fingerprint(&self.desktop.cert[0]), fingerprint(&self.browser_key(now).cert[0]))
    }

    fn browser_key(&self, now: SystemTime) -> Arc<CertifiedKey> {
        let mut current = self.browser.lock().unwrap_or_else(PoisonError::into_inner);
        if now > current.1 + BROWSER_LIFETIME
            && let Ok(renewed) = for_browsers(now)
        {
            *current = (renewed, now);
        }
        Arc::clone(&current.0)
    }
}

impl ResolvesServerCert for Certificates {
    fn resolve(&self, hello: ClientHello<'_>) -> Option<Arc<CertifiedKey>> {
        let is_browser = hello.alpn().into_iter().flatten().any(|protocol| protocol == http3::ALPN);
        Some(if is_browser { self.browser_key(SystemTime::now()) } else { Arc::clone(&self.desktop) })
    }
}

fn parameters() -> io::Result<rcgen::CertificateParams> {
    rcgen::CertificateParams::new([PROTOCOL_NAME.to_owned()]).map_err(io::Error::other)
}

fn for_browsers(now: SystemTime) -> io::Result<Arc<CertifiedKey>> {
    let seconds = now.duration_since(SystemTime::UNIX_EPOCH).unwrap_or_default().as_secs();
    let now = rcgen::date_time_ymd(1970, 1, 1) + Duration::from_secs(seconds);
    let mut parameters = parameters()?;
    (parameters.not_before, parameters.not_after) =
        (now - CLOCK_MARGIN, now + BROWSER_LIFETIME + CLOCK_MARGIN);
    self_signed(&rcgen::PKCS_ECDSA_P256_SHA256, parameters)
}

fn self_signed(
    algorithm: &'static rcgen::SignatureAlgorithm,
    parameters: rcgen::CertificateParams,
) -> io::Result<Arc<CertifiedKey>> {
    let key = rcgen::KeyPair::generate_for(algorithm).map_err(io::Error::other)?;
    let certificate = parameters.self_signed(&key).map_err(io::Error::other)?.der().clone();
    let key = PrivatePkcs8KeyDer::from(key.serialize_der()).into();
    CertifiedKey::from_der(vec![certificate], key, &provider()).map(Arc::new).map_err(io::Error::other)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_browsers_certificate_is_renewed_and_only_when_it_has_run_out() {
        let start = SystemTime::UNIX_EPOCH + 500_000 * HOUR;
        let certificates = Certificates::new(start).unwrap();
        let on_day = |day: u32| certificates.fingerprints(start + day * 24 * HOUR);
        let (first, last_day, renewed, later) = (on_day(0), on_day(13), on_day(14), on_day(20));
        assert_eq!((first, renewed), (last_day, later));
        assert!(first.0 == renewed.0 && first.1 != renewed.1);
    }
}
