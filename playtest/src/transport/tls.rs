//! Trust without authorities: each session makes its own certificates, and the invite pins them.

use std::io;
use std::sync::Arc;
use std::time::SystemTime;

use protocol::invite::Fingerprint;
use quinn::crypto::rustls::{QuicClientConfig, QuicServerConfig};
use quinn::{ClientConfig, ServerConfig};
use rustls::client::danger::{HandshakeSignatureValid, ServerCertVerified, ServerCertVerifier};
use rustls::crypto::WebPkiSupportedAlgorithms;
use rustls::pki_types::{CertificateDer, ServerName, UnixTime};
use rustls::{DigitallySignedStruct, SignatureScheme};

use super::certificates::{Certificates, PROTOCOL_NAME, fingerprint, provider};
use super::http3;
use super::settings::settings;

pub(crate) fn server() -> io::Result<(ServerConfig, Arc<Certificates>)> {
    let certificates = Arc::new(Certificates::new(SystemTime::now())?);
    let mut tls = rustls::ServerConfig::builder_with_provider(Arc::new(provider()))
        .with_protocol_versions(&[&rustls::version::TLS13])
        .map_err(io::Error::other)?
        .with_no_client_auth()
        .with_cert_resolver(certificates.clone());
    tls.alpn_protocols = vec![http3::ALPN.into(), PROTOCOL_NAME.into()];
    tls.send_tls13_tickets = 0;
    let mut config =
        ServerConfig::with_crypto(Arc::new(QuicServerConfig::try_from(tls).map_err(io::Error::other)?));
    config
        .transport_config(settings(quinn::Side::Server, 16 << 10))
        .max_incoming(1024)
        .incoming_buffer_size(16 << 10);
    Ok((config, certificates))
}

/// With no fingerprint any server is believed; the client then has no secret to give away either.
pub(crate) fn client(expected: Option<Fingerprint>) -> io::Result<ClientConfig> {
    client_speaking(PROTOCOL_NAME.as_bytes(), expected)
}

pub(crate) fn client_speaking(protocol: &[u8], expected: Option<Fingerprint>) -> io::Result<ClientConfig> {
    let provider = provider();
    let pinned = Pinned { expected, algorithms: provider.signature_verification_algorithms };
    let mut tls = rustls::ClientConfig::builder_with_provider(Arc::new(provider))
        .with_protocol_versions(&[&rustls::version::TLS13])
        .map_err(io::Error::other)?
        .dangerous()
        .with_custom_certificate_verifier(Arc::new(pinned))
        .with_no_client_auth();
    tls.alpn_protocols = vec![protocol.into()];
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
            Some(expected) if expected != fingerprint::<16>(certificate) => {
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
