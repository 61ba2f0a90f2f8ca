//! Trust without authorities: each session makes its own certificate, and the invite pins it.

use std::io;
use std::sync::Arc;

use protocol::invite::Fingerprint;
use quinn::crypto::rustls::{QuicClientConfig, QuicServerConfig};
use quinn::{ClientConfig, ServerConfig};
use rustls::client::danger::{HandshakeSignatureValid, ServerCertVerified, ServerCertVerifier};
use rustls::crypto::{CryptoProvider, WebPkiSupportedAlgorithms};
use rustls::pki_types::{CertificateDer, PrivatePkcs8KeyDer, ServerName, UnixTime};
use rustls::{DigitallySignedStruct, SignatureScheme};

use super::settings::settings;

/// Also the name in the certificate, which nothing checks.
pub(crate) const PROTOCOL_NAME: &str = "doppelforge";

#[allow(deprecated, reason = "ring lacks only post-quantum key exchange, which a play-test can do without")]
fn provider() -> CryptoProvider {
    rustls::crypto::ring::default_provider()
}

fn fingerprint(certificate: &CertificateDer<'_>) -> Fingerprint {
    let digest = ring::digest::digest(&ring::digest::SHA256, certificate);
    std::array::from_fn(|index| digest.as_ref()[index])
}

pub(crate) fn server() -> io::Result<(ServerConfig, Fingerprint)> {
    let key = rcgen::KeyPair::generate_for(&rcgen::PKCS_ED25519).map_err(io::Error::other)?;
    let certificate =
        rcgen::CertificateParams::new([PROTOCOL_NAME.to_owned()]).and_then(|params| params.self_signed(&key));
    let certificate = certificate.map_err(io::Error::other)?.der().clone();
    let fingerprint = fingerprint(&certificate);
    let mut tls = rustls::ServerConfig::builder_with_provider(Arc::new(provider()))
        .with_protocol_versions(&[&rustls::version::TLS13])
        .and_then(|builder| {
            builder
                .with_no_client_auth()
                .with_single_cert(vec![certificate], PrivatePkcs8KeyDer::from(key.serialize_der()).into())
        })
        .map_err(io::Error::other)?;
    tls.alpn_protocols = vec![PROTOCOL_NAME.into()];
    tls.send_tls13_tickets = 0;
    let mut config =
        ServerConfig::with_crypto(Arc::new(QuicServerConfig::try_from(tls).map_err(io::Error::other)?));
    config
        .transport_config(settings(quinn::Side::Server, 16 << 10))
        .max_incoming(1024)
        .incoming_buffer_size(16 << 10);
    Ok((config, fingerprint))
}

/// With no fingerprint any server is believed; the client then has no secret to give away either.
pub(crate) fn client(expected: Option<Fingerprint>) -> io::Result<ClientConfig> {
    let provider = provider();
    let pinned = Pinned { expected, algorithms: provider.signature_verification_algorithms };
    let mut tls = rustls::ClientConfig::builder_with_provider(Arc::new(provider))
        .with_protocol_versions(&[&rustls::version::TLS13])
        .map_err(io::Error::other)?
        .dangerous()
        .with_custom_certificate_verifier(Arc::new(pinned))
        .with_no_client_auth();
    tls.alpn_protocols = vec![PROTOCOL_NAME.into()];
    let mut config = ClientConfig::new(Arc::new(QuicClientConfig::try_from(tls).map_err(io::Error::other)?));
    config.transport_config(settings(quinn::Side::Client, 1 << 20));
    Ok(config)
}

#[derive(Debug)]
struct Pinned {
    expected: Option<Fingerprint>,
    algorithms: WebPkiSupportedAlgorithms,
}

impl ServerCertVerifier for Pinned {
    fn verify_server_cert(
        &self,
        certificate: &CertificateDer<'_>,
        _: &[CertificateDer<'_>],
        _: &ServerName<'_>,
        _: &[u8],
        _: UnixTime,
    ) -> Result<ServerCertVerified, rustls::Error> {
        match self.expected {
            Some(expected) if expected != fingerprint(certificate) => {
                Err(rustls::CertificateError::UnknownIssuer.into())
            }
            _ => Ok(ServerCertVerified::assertion()),
        }
    }

    fn verify_tls12_signature(
        &self,
        _: &[u8],
        _: &CertificateDer<'_>,
        _: &DigitallySignedStruct,
    ) -> Result<HandshakeSignatureValid, rustls::Error> {
        Err(rustls::PeerIncompatible::Tls12NotOffered.into())
    }

    fn verify_tls13_signature(
        &self,
        message: &[u8],
        certificate: &CertificateDer<'_>,
        signature: &DigitallySignedStruct,
    ) -> Result<HandshakeSignatureValid, rustls::Error> {
        rustls::crypto::verify_tls13_signature(message, certificate, signature, &self.algorithms)
    }

    fn supported_verify_schemes(&self) -> Vec<SignatureScheme> {
        self.algorithms.supported_schemes()
    }
}
