//! The server's end of each WebSocket.

use std::sync::Arc;

use axum::{
    Router,
    extract::{
        Path, Request, State, WebSocketUpgrade,
        ws::{Message, WebSocket, rejection::WebSocketUpgradeRejection},
    },
    http::{
        HeaderMap,
        header::{AUTHORIZATION, SEC_WEBSOCKET_PROTOCOL},
    },
    response::{IntoResponse, Response},
    routing::get,
};
use tokio::{
    sync::{Semaphore, mpsc},
    task::spawn_blocking,
    time::{self, Instant},
};
use tokio_tungstenite::tungstenite;
use tower_service::Service;

use super::{
    limits::{self, Allowance},
    table::VisitorId,
    tables::{SharedTable, Tables},
};
use crate::{
    game::DiceSeed,
    online::protocol::{Code, KEY_PROTOCOL, Refusal, ToClient, ToServer, check_version, encoded},
};

/// For a last message to be read, before the socket is closed under it.
const FAREWELL: time::Duration = time::Duration::from_secs(1);

#[derive(Clone)]
struct Shared {
    tables: Arc<Tables>,
    room: Arc<Semaphore>,
    pages: Router,
}

pub fn routes(tables: Arc<Tables>, pages: Router) -> Router {
    Router::new()
        .route("/{table}", get(to_table))
        .route("/{table}/open", get(to_open))
        .fallback_service(pages.clone())
        .with_state(Shared { tables, pages, room: Arc::new(Semaphore::new(limits::CONNECTIONS)) })
}

fn limited(upgrade: WebSocketUpgrade, bytes: usize) -> WebSocketUpgrade {
    // The usual buffers are 128 kB each, which thousands of waiting players would multiply.
    upgrade
        .max_message_size(bytes)
        .max_frame_size(bytes)
        .read_buffer_size(4096)
        .write_buffer_size(0)
}

async fn to_table(
    State(shared): State<Shared>,
    Path(id): Path<String>,
    upgrade: Result<WebSocketUpgrade, WebSocketUpgradeRejection>,
    request: Request,
) -> Response {
    let Ok(upgrade) = upgrade else {
        return shared.pages.clone().call(request).await.into_response();
    };
    limited(upgrade, limits::MESSAGE_BYTES).on_upgrade(async move |mut socket| {
        let last = match shared.room.try_acquire() {
            Ok(_place) => visit(&mut socket, &shared.tables, &id).await,
            Err(_) => Err(Code::Full.because("This server has no room for another connection.")),
        };
        close(socket, last).await;
    })
}

/// The key comes in a header, so that no stranger can make the server read a large message.
async fn to_open(
    State(shared): State<Shared>,
    Path(id): Path<String>,
    headers: HeaderMap,
    upgrade: WebSocketUpgrade,
) -> Response {
    let header = |name| headers.get(name).and_then(|value| value.to_str().ok());
    let protocol = header(SEC_WEBSOCKET_PROTOCOL).filter(|name| name.starts_with(KEY_PROTOCOL));
    let key = header(AUTHORIZATION).and_then(|value| value.strip_prefix("Bearer "));
    let key = key.or(protocol.map(|name| &name[KEY_PROTOCOL.len()..]));
    let upgrade = upgrade.protocols(protocol.map(str::to_owned));
    let allowed = shared.tables.check_opener(&id, key.unwrap_or_default().to_owned()).await;
    let most = if allowed.is_ok() { limits::SAVE_BYTES } else { limits::MESSAGE_BYTES };
    limited(upgrade, most).on_upgrade(async move |mut socket| {
        let last = match allowed {
            Ok(()) => open(&mut socket, shared.tables).await,
            Err(refusal) => Err(refusal),
        };
        close(socket, last).await;
    })
}

async fn open(socket: &mut WebSocket, tables: Arc<Tables>) -> Result<Option<ToClient>, Refusal> {
    let Some(first) = first_message(socket, limits::PATIENCE).await? else { return Ok(None) };
    let ToServer::Open(opening) = first else {
        return Err(Code::Malformed.because("The one message here must be `open`."));
    };
    check_version("The client", opening.protocol, opening.rules.as_deref())?;
    let seed = DiceSeed(rand::random());
    let opened = spawn_blocking(move || tables.open(&opening.save, opening.options, seed)).await;
    let links = opened.map_err(|_| Code::ServerFault.because("That save cannot be played."))??;
    Ok(Some(ToClient::Opened(links)))
}

async fn first_message(
    socket: &mut WebSocket,
    within: time::Duration,
) -> Result<Option<ToServer>, Refusal> {
    let first = async {
        loop {
            match heard(socket.recv().await)? {
                Heard::Message(message) => return message.map(Some),
                Heard::Ping => {}
                Heard::End => return Ok(None),
            }
        }
    };
    let silent = |_| Code::Malformed.because("No first message came.");
    time::timeout(within, first).await.map_err(silent)?
}

/// Gives the last thing to say, if there is one.
async fn visit(
    socket: &mut WebSocket,
    tables: &Tables,
    id: &str,
) -> Result<Option<ToClient>, Refusal> {
    let Some(first) = first_message(socket, limits::HELLO_WITHIN).await? else { return Ok(None) };
    let ToServer::Hello(hello) = first else {
        return Err(Code::Malformed.because("The first message must be `hello`."));
    };
    check_version("The client", hello.protocol, hello.rules.as_deref())?;
    let table = tables.find(id)?;
    if hello.glance {
        return Ok(Some(ToClient::Glance(
            table.with(move |table| table.glance(&hello.key)).await??,
        )));
    }
    let (outbox, waiting) = mpsc::channel(limits::BACKLOG);
    let visitor = table.with(move |table| table.admit(hello, outbox)).await??;
    let ended = relay(socket, waiting, &table, visitor).await;
    table.with(move |table| table.leave(visitor)).await?;
    ended.map(|()| None)
}

async fn relay(
    socket: &mut WebSocket,
    mut waiting: mpsc::Receiver<String>,
    table: &SharedTable,
    visitor: VisitorId,
) -> Result<(), Refusal> {
    let (mut allowance, mut last_heard) = (Allowance::full(), Instant::now());
    let mut pings = time::interval_at(last_heard + limits::PING_EVERY, limits::PING_EVERY);
    loop {
        let outgoing = tokio::select! {
            biased;
            text = waiting.recv() => text.map(Message::text),
            incoming = socket.recv() => {
                last_heard = Instant::now();
                let is_free = match heard(incoming)? {
                    Heard::Message(message) => table.with(move |table| table.receive(visitor, message)).await?,
                    Heard::Ping => false,
                    Heard::End => return Ok(()),
                };
                let flooding = "Too many messages have come too fast, so this connection is closed.";
                Code::Flooding.unless(is_free || allowance.spend(), flooding)?;
                continue;
            }
            _ = pings.tick() => {
                (last_heard.elapsed() < limits::PATIENCE).then(|| Message::Ping(Default::default()))
            }
        };
        let Some(message) = outgoing else { return Ok(()) };
        if !matches!(time::timeout(limits::PATIENCE, socket.send(message)).await, Ok(Ok(()))) {
            return Ok(());
        }
    }
}

enum Heard {
    Message(Result<ToServer, Refusal>),
    Ping,
    End,
}

/// After an error the socket cannot be read again.
fn heard(incoming: Option<Result<Message, axum::Error>>) -> Result<Heard, Refusal> {
    match incoming {
        Some(Ok(Message::Text(text))) => Ok(Heard::Message(ToServer::read(&text))),
        Some(Ok(Message::Binary(_))) => Ok(Heard::Message(Err(
            Code::Malformed.because("Messages are JSON text, and not bytes.")
        ))),
        Some(Ok(Message::Ping(_) | Message::Pong(_))) => Ok(Heard::Ping),
        Some(Ok(Message::Close(_))) | None => Ok(Heard::End),
        Some(Err(error)) => match error.into_inner().downcast_ref() {
            Some(tungstenite::Error::Capacity(cause)) => {
                Err(Code::TooLarge.because(format!("{cause} bytes.")))
            }
            Some(cause @ tungstenite::Error::Utf8(_)) => Err(Code::Malformed.because(cause)),
            _ => Ok(Heard::End),
        },
    }
}

async fn close(mut socket: WebSocket, last: Result<Option<ToClient>, Refusal>) {
    let last = last.unwrap_or_else(|refusal| Some(ToClient::Refused(refusal)));
    let farewell = async {
        if let Some(last) = &last {
            socket.send(Message::text(encoded(last))).await?;
        }
        socket.send(Message::Close(None)).await
    };
    if matches!(time::timeout(limits::PATIENCE, farewell).await, Ok(Ok(()))) {
        time::sleep(FAREWELL).await;
    }
}
