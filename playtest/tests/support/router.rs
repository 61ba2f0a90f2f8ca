//! A stand-in for a home router's UPnP service, on loopback.

use std::collections::BTreeMap;
use std::io::{BufRead, BufReader, Read, Write};
use std::net::{SocketAddr, TcpListener, TcpStream, UdpSocket};
use std::sync::{Arc, Mutex};
use std::thread;

const SERVICE: &str = "urn:schemas-upnp-org:service:WANIPConnection:1";
const ARGUMENTS: [&str; 6] =
    ["ExternalPort", "Protocol", "InternalPort", "InternalClient", "Enabled", "LeaseDuration"];
const MAX_REQUESTS: usize = 32;

/// By outside port: the protocol, the inside address and the lease.
type Mappings = BTreeMap<u16, String>;

pub(crate) struct Router {
    pub(crate) address: SocketAddr,
    pub(crate) mappings: Arc<Mutex<Mappings>>,
}

impl Router {
    pub(crate) fn start(public_ip: &'static str, takes_leases: bool) -> Router {
        let (search, web) =
            (UdpSocket::bind("127.0.0.1:0").unwrap(), TcpListener::bind("127.0.0.1:0").unwrap());
        let router = Router { address: search.local_addr().unwrap(), mappings: Arc::default() };
        let mappings = Arc::clone(&router.mappings);
        thread::spawn(move || {
            let (_, asker) = search.recv_from(&mut [0; 1500]).unwrap();
            let found =
                format!("HTTP/1.1 200 OK\r\nLOCATION: http://{}/root\r\n\r\n", web.local_addr().unwrap());
            search.send_to(found.as_bytes(), asker).unwrap();
            for mut stream in web.incoming().take(MAX_REQUESTS).flatten() {
                let body =
                    answer(&read_request(&stream), public_ip, takes_leases, &mut mappings.lock().unwrap());
                write!(stream, "HTTP/1.1 200 OK\r\nContent-Length: {}\r\n\r\n{body}", body.len()).unwrap();
            }
        });
        router
    }
}

fn read_request(stream: &TcpStream) -> String {
    let (mut reader, mut request) = (BufReader::new(stream), String::new());
    while reader.read_line(&mut request).unwrap() > 2 {}
    let head = request.to_lowercase();
    let length = head.lines().find_map(|line| line.strip_prefix("content-length: ")?.parse().ok());
    reader.take(length.unwrap_or(0)).read_to_string(&mut request).unwrap();
    request
}

fn answer(request: &str, public_ip: &str, takes_leases: bool, mappings: &mut Mappings) -> String {
    let value =
        |name: &str| request.split(&format!("<New{name}>")).nth(1).unwrap().split('<').next().unwrap();
    let envelope = |body: String| format!("<Envelope><Body>{body}</Body></Envelope>");
    let fault = |code: u16| {
        let error = format!("<errorCode>{code}</errorCode><errorDescription>no</errorDescription>");
        envelope(format!("<Fault><detail><UPnPError>{error}</UPnPError></detail></Fault>"))
    };
    if request.starts_with("GET /root") {
        let urls = "<SCPDURL>/actions</SCPDURL><controlURL>/control</controlURL>";
        let service = format!("<service><serviceType>{SERVICE}</serviceType>{urls}</service>");
        format!("<root><device><serviceList>{service}</serviceList></device></root>")
    } else if request.starts_with("GET /actions") {
        let argument = |name| format!("<argument><name>New{name}</name><direction>in</direction></argument>");
        let action = |name, count| {
            let arguments: String = ARGUMENTS.iter().take(count).map(argument).collect();
            format!("<action><name>{name}</name><argumentList>{arguments}</argumentList></action>")
        };
        format!(
            "<scpd><actionList>{}{}</actionList></scpd>",
            action("AddPortMapping", 6),
            action("DeletePortMapping", 2)
        )
    } else if request.contains("#GetExternalIPAddress") {
        let address = format!("<NewExternalIPAddress>{public_ip}</NewExternalIPAddress>");
        envelope(format!("<GetExternalIPAddressResponse>{address}</GetExternalIPAddressResponse>"))
    } else if request.contains("#DeletePortMapping") {
        mappings.remove(&value("ExternalPort").parse().unwrap());
        envelope("<DeletePortMappingResponse/>".to_owned())
    } else if mappings.keys().any(|taken| taken.to_string() == value("ExternalPort")) {
        fault(718)
    } else if !takes_leases && value("LeaseDuration") != "0" {
        fault(725)
    } else {
        let [protocol, client, port, lease] =
            ["Protocol", "InternalClient", "InternalPort", "LeaseDuration"].map(value);
        mappings
            .insert(value("ExternalPort").parse().unwrap(), format!("{protocol} {client}:{port} {lease}"));
        envelope("<AddPortMappingResponse/>".to_owned())
    }
}
