//! Answers a connection's one HTTP request: with a file of the page, a WebSocket, or a refusal.

use std::convert::Infallible;
use std::future::ready;
use std::net::IpAddr;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use http_body_util::Full;
use hyper::body::{Bytes, Incoming};
use hyper::header::HeaderValue;
use hyper::http::uri::Authority;
use hyper::server::conn::http1;
use hyper::service::service_fn;
use hyper::upgrade::Upgraded;
use hyper::{Method, Request, Response, StatusCode, header, upgrade};
use hyper_util::rt::TokioIo;
use tokio::net::TcpStream;
use tokio::time::timeout;
use tokio_tungstenite::tungstenite::handshake::server::create_response_with_body;

use super::hosts::{WebHost, allowed_host, is_from_our_page};
use super::throttle::Throttled;
use super::websocket;
use crate::class::RoomKind;
use crate::lock::lock;
use crate::server::{GRACE, Shared};
use crate::text::sentence;

/// The limit on a request, in bytes. A browser also sends the cookies of any other program at this
/// address.
const LONGEST_REQUEST: usize = 32 << 10;

pub async fn serve(shared: Arc<Shared>, hosts: Arc<[WebHost]>, socket: TcpStream, address: IpAddr) {
    let socket = Throttled::new(socket, shared.limits.page_bytes_per_second);
    let permit = match shared.logins.acquire(address) {
        Ok(permit) => permit,
        Err(reason) => {
            let busy = |_: &_| refusal(StatusCode::SERVICE_UNAVAILABLE, &sentence(reason));
            exchange(socket, GRACE, busy).await;
            return;
        }
    };
    let respond = |request: &_| answer(request, &shared, &hosts);
    // The future is boxed, or a seat would hold the memory for its request for as long as it lasts.
    let exchanged = Box::pin(exchange(socket, shared.limits.request_time, respond));
    if let Some(upgraded) = exchanged.await {
        websocket::serve(shared, upgraded, address, permit).await;
    }
}

/// Reads a request and answers it, within the time. Returns the connection if it is to go on.
async fn exchange(
    socket: Throttled<TcpStream>,
    time: Duration,
    answer: impl Fn(&Request<Incoming>) -> HttpResponse,
) -> Option<Upgraded> {
    let upgrade = Mutex::new(None);
    let service = service_fn(|request| {
        let reply = answer(&request);
        if reply.status() == StatusCode::SWITCHING_PROTOCOLS {
            *lock(&upgrade) = Some(upgrade::on(request));
        }
        ready(Ok::<_, Infallible>(reply))
    });
    let connection = http1::Builder::new()
        .max_buf_size(LONGEST_REQUEST)
        .serve_connection(TokioIo::new(socket), service)
        .with_upgrades();
    timeout(time, connection).await.ok()?.ok()?;
    let upgrade = lock(&upgrade).take()?;
    upgrade.await.ok()
}

type HttpResponse = Response<Full<Bytes>>;

const SOCKET_PATH: &str = "/ws";

const UNKNOWN_HOST: &str = "The class cannot be reached by that host name. Use the address on the \
                            projector, or ask the teacher to allow the name with --web-host.";

fn answer(request: &Request<Incoming>, shared: &Shared, hosts: &[WebHost]) -> HttpResponse {
    let Some(host) = allowed_host(request.headers(), hosts) else {
        return refusal(StatusCode::FORBIDDEN, UNKNOWN_HOST);
    };
    if ![Method::GET, Method::HEAD].contains(request.method()) {
        return refusal(
            StatusCode::METHOD_NOT_ALLOWED,
            "This server takes only requests for the class's page.",
        );
    }
    let path = request.uri().path();
    if path == SOCKET_PATH {
        return open_socket(request, &host);
    }
    let Some(file) = FILES.iter().find(|file| file.path == path) else {
        return refusal(
            StatusCode::NOT_FOUND,
            "There is no such page. The class is at /",
        );
    };
    let text = match path {
        "/" => door(file.text, shared).into(),
        _ => Bytes::from(file.text),
    };
    let mut reply = last_reply(file.content_type, text);
    // Older Safari does not count a page's own socket as 'self'.
    let policy = format!(
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src data:; \
         connect-src ws://{host} wss://{host} 'self'; base-uri 'none'; form-action 'none'; \
         frame-ancestors 'none'"
    );
    let policy = HeaderValue::from_str(&policy).expect("an allowed host is plain ASCII");
    reply
        .headers_mut()
        .insert(header::CONTENT_SECURITY_POLICY, policy);
    reply
}

/// The page's source, with the form for joining made to suit this room.
fn door(source: &str, shared: &Shared) -> String {
    let kind = shared.kind;
    let need = |is_needed: bool| if is_needed { "needed" } else { "none" };
    source
        .replace("{room}", kind.noun())
        .replace("{code name}", kind.code_name())
        .replace("{code}", need(shared.code().is_some()))
        .replace("{name}", need(kind != RoomKind::Show))
}

fn open_socket(request: &Request<Incoming>, host: &Authority) -> HttpResponse {
    if !is_from_our_page(request.headers(), host) {
        return refusal(StatusCode::FORBIDDEN, "Only the class's own page can join.");
    }
    create_response_with_body(request, Full::default)
        .unwrap_or_else(|_| refusal(StatusCode::BAD_REQUEST, "This address is a WebSocket."))
}

fn refusal(status: StatusCode, reason: &str) -> HttpResponse {
    let mut reply = last_reply("text/plain; charset=utf-8", format!("{reason}\n").into());
    *reply.status_mut() = status;
    reply
}

/// The connection closes after this reply, so that an idle one holds no login permit.
fn last_reply(content_type: &'static str, body: Bytes) -> HttpResponse {
    let mut reply = Response::new(Full::new(body));
    for (name, value) in [
        (header::CONTENT_TYPE, content_type),
        (header::CONNECTION, "close"),
        (header::CACHE_CONTROL, "no-cache"),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
    ] {
        reply
            .headers_mut()
            .insert(name, HeaderValue::from_static(value));
    }
    reply
}

const HTML: &str = "text/html; charset=utf-8";
const CSS: &str = "text/css; charset=utf-8";
const SCRIPT: &str = "text/javascript; charset=utf-8";

pub struct File {
    pub path: &'static str,
    pub content_type: &'static str,
    pub text: &'static str,
}

macro_rules! built_in {
    ($name:literal, $content_type:expr) => {
        File {
            path: concat!("/", $name),
            content_type: $content_type,
            text: include_str!(concat!("../../assets/page/", $name)),
        }
    };
}

pub const FILES: [File; 12] = [
    File {
        path: "/",
        ..built_in!("index.html", HTML)
    },
    built_in!("page.css", CSS),
    built_in!("board.css", CSS),
    built_in!("main.js", SCRIPT),
    built_in!("connection.js", SCRIPT),
    built_in!("door.js", SCRIPT),
    built_in!("dom.js", SCRIPT),
    built_in!("view.js", SCRIPT),
    built_in!("fit.js", SCRIPT),
    built_in!("fields.js", SCRIPT),
    built_in!("input.js", SCRIPT),
    built_in!("history.js", SCRIPT),
];
