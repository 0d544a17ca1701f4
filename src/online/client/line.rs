//! The client's end of a WebSocket, on a thread of its own. It comes back by itself when it is cut.

use std::{sync::mpsc, thread, time::Duration};

use futures_util::{SinkExt, StreamExt};
use tokio::{
    net::TcpStream,
    runtime,
    sync::mpsc::{UnboundedReceiver, UnboundedSender, unbounded_channel},
    time::{sleep, timeout},
};
use tokio_tungstenite::{
    MaybeTlsStream, WebSocketStream, connect_async_with_config,
    tungstenite::{ClientRequestBuilder, Message, protocol::WebSocketConfig},
};

use crate::{
    Error,
    online::{
        Link,
        protocol::{
            Glance, Hello, Links, Opening, PROTOCOL, RULES, TableOptions, ToClient, ToServer,
            encoded,
        },
        server::limits::PATIENCE,
    },
};

const CONNECT_WITHIN: Duration = Duration::from_secs(10);
const SHORTEST_WAIT: Duration = Duration::from_millis(50);
const LONGEST_WAIT: Duration = Duration::from_secs(2);
/// The record of a long war comes in one message.
const LARGEST_MESSAGE: usize = 128 * 1024 * 1024;
/// With this many unread, the socket is left to wait.
const MOST_UNREAD: usize = 64;

type Socket = WebSocketStream<MaybeTlsStream<TcpStream>>;

pub enum News {
    Message(String),
    /// With the cause. It is trying again.
    Lost(String),
}

/// Its thread ends when it is dropped.
pub struct Line {
    outgoing: UnboundedSender<String>,
    pub news: mpsc::Receiver<News>,
}

pub fn hello(link: &Link) -> Hello {
    let rules = Some(RULES.to_owned());
    Hello { protocol: PROTOCOL, rules, key: link.key().to_owned(), ..Hello::default() }
}

impl Line {
    /// `wake` is called whenever there is news.
    pub fn open(link: &Link, hello: Hello, wake: impl Fn() + Send + 'static) -> Self {
        let ((outgoing, mut to_send), (sender, news)) =
            (unbounded_channel(), mpsc::sync_channel(MOST_UNREAD));
        let (address, hello) = (link.socket(), encoded(&ToServer::Hello(hello)));
        let tell = move |news| sender.send(news).map(|()| wake()).is_ok();
        thread::spawn(move || {
            let stay = async {
                let mut wait = SHORTEST_WAIT;
                while !to_send.is_closed() {
                    let Err(cause) = relay(&address, &hello, &mut to_send, &tell, &mut wait).await
                    else {
                        break;
                    };
                    tell(News::Lost(cause));
                    sleep(wait).await;
                    wait = LONGEST_WAIT.min(2 * wait);
                }
                Ok(())
            };
            block_on(stay).unwrap_or_else(|cause| _ = tell(News::Lost(cause)));
        });
        Self { outgoing, news }
    }

    pub fn send(&self, message: &ToServer) {
        self.outgoing.send(encoded(message)).ok();
    }
}

fn block_on<T>(work: impl Future<Output = Result<T, String>>) -> Result<T, String> {
    let runtime = runtime::Builder::new_current_thread().enable_all().build();
    runtime.map_err(|cause| cause.to_string())?.block_on(work)
}

async fn connect(address: &str, key: Option<&str>) -> Result<Socket, String> {
    let mut request = ClientRequestBuilder::new(address.parse().map_err(|_| "it is no address")?);
    if let Some(key) = key {
        request = request.with_header("Authorization", format!("Bearer {key}"));
    }
    let most = Some(LARGEST_MESSAGE);
    let config = WebSocketConfig::default()
        .max_message_size(most)
        .max_frame_size(most)
        .read_buffer_size(8192);
    let connected = timeout(CONNECT_WITHIN, connect_async_with_config(request, Some(config), true));
    let connected = connected.await.map_err(|_| "the server does not answer")?;
    connected.map(|(socket, _)| socket).map_err(|cause| cause.to_string())
}

/// `None` for a ping, which the socket answers by itself.
async fn next_text(socket: &mut Socket) -> Result<Option<String>, String> {
    match timeout(PATIENCE, socket.next()).await.map_err(|_| "the server has fallen silent")? {
        Some(Ok(Message::Text(text))) => Ok(Some(text.as_str().to_owned())),
        // Whoever reads it will find that it is nonsense.
        Some(Ok(Message::Binary(_))) => Ok(Some(String::new())),
        Some(Ok(Message::Close(_))) | None => Err("the server closed the connection".to_owned()),
        Some(Ok(_)) => Ok(None),
        Some(Err(cause)) => Err(cause.to_string()),
    }
}

/// One connection, until it is lost or nobody wants it.
async fn relay(
    address: &str,
    hello: &str,
    to_send: &mut UnboundedReceiver<String>,
    tell: &impl Fn(News) -> bool,
    wait: &mut Duration,
) -> Result<(), String> {
    let mut socket = connect(address, None).await?;
    // What was meant for the last connection may be out of date.
    while to_send.try_recv().is_ok() {}
    socket.send(Message::text(hello)).await.map_err(|cause| cause.to_string())?;
    for heard in 0_u64.. {
        tokio::select! {
            text = to_send.recv() => match text {
                Some(text) => socket.send(Message::text(text)).await.map_err(|cause| cause.to_string())?,
                None => break,
            },
            text = next_text(&mut socket) => if text?.is_some_and(|text| !tell(News::Message(text))) {
                break;
            },
        }
        // A lone refusal is no sign that trying again at once would help.
        if heard > 1 {
            *wait = SHORTEST_WAIT;
        }
    }
    socket.close(None).await.ok();
    Ok(())
}

/// One message, and its answer.
fn ask(
    link: &Link,
    address: &str,
    key: Option<&str>,
    message: &ToServer,
) -> Result<ToClient, Error> {
    let answer = block_on(async {
        let mut socket = connect(address, key).await?;
        // A server that refuses may stop reading, and its answer is then the better cause.
        socket.send(Message::text(encoded(message))).await.ok();
        let text = next_text(&mut socket).await?.unwrap_or_default();
        match serde_json::from_str(&text).map_err(|_| NONSENSE)? {
            ToClient::Refused(refusal) => Err(refusal.text.to_string()),
            answer => Ok(answer),
        }
    });
    answer.map_err(|cause| Error::new(link.server(), cause))
}

pub const NONSENSE: &str = "the server has sent something that makes no sense";

/// How the table stands, without sitting down at it.
pub fn glance(link: &Link) -> Result<Glance, Error> {
    let hello = ToServer::Hello(Hello { glance: true, ..hello(link) });
    let ToClient::Glance(glance) = ask(link, &link.socket(), None, &hello)? else {
        return Err(Error::new(link.server(), NONSENSE));
    };
    Ok(glance)
}

/// Opens the battle in that save at a new table. The link is a referee's, or the server's own.
pub fn open_table(link: &Link, save: String, options: TableOptions) -> Result<Links, Error> {
    let opening = Opening { protocol: PROTOCOL, rules: Some(RULES.to_owned()), save, options };
    let address = format!("{}/open", link.socket());
    let ToClient::Opened(links) = ask(link, &address, Some(link.key()), &ToServer::Open(opening))?
    else {
        return Err(Error::new(link.server(), NONSENSE));
    };
    Ok(links)
}
