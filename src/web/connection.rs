//! One TCP connection: a single request, and the visit if that opens a WebSocket.

use std::convert::Infallible;
use std::future::ready;
use std::net::IpAddr;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use hyper::body::Incoming;
use hyper::server::conn::http1;
use hyper::service::service_fn;
use hyper::upgrade::Upgraded;
use hyper::{Request, StatusCode, upgrade};
use hyper_util::rt::TokioIo;
use tokio::net::TcpStream;
use tokio::time::timeout;

use super::hosts::WebHost;
use super::requests::HttpResponse;
use super::throttle::Throttled;
use super::{requests, visit};
use crate::lock::lock;
use crate::server::{GRACE, Shared};
use crate::text::sentence;

/// In bytes. A browser also sends the cookies of any other program at this address.
const LONGEST_REQUEST: usize = 32 << 10;

pub async fn serve(shared: Arc<Shared>, hosts: Arc<[WebHost]>, socket: TcpStream, address: IpAddr) {
    let socket = Throttled::new(socket, shared.limits.page_bytes_per_second);
    let permit = match shared.logins.acquire(address) {
        Ok(permit) => permit,
        Err(reason) => {
            let busy =
                |_: &_| requests::refusal(StatusCode::SERVICE_UNAVAILABLE, &sentence(reason));
            exchange(socket, GRACE, busy).await;
            return;
        }
    };
    let answer = |request: &_| requests::answer(request, &shared, &hosts);
    // Boxed, or a seat would hold the room for its request for as long as it lasts.
    let exchanged = Box::pin(exchange(socket, shared.limits.request_time, answer));
    if let Some(upgraded) = exchanged.await {
        visit::serve(shared, upgraded, address, permit).await;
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
