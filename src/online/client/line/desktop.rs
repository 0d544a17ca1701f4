//! A line on a thread of its own.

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

use super::{Call, News};
use crate::online::limits::PATIENCE;

const CONNECT_WITHIN: Duration = Duration::from_secs(10);
const SHORTEST_WAIT: Duration = Duration::from_millis(50);
const LONGEST_WAIT: Duration = Duration::from_secs(2);
/// The record of a long war comes in one message.
const LARGEST_MESSAGE: usize = 128 * 1024 * 1024;
/// With this many unread, the socket is left to wait.
const MOST_UNREAD: usize = 64;

type Socket = WebSocketStream<MaybeTlsStream<TcpStream>>;

/// Its thread ends when it is dropped.
pub struct Line {
    outgoing: UnboundedSender<String>,
    news: mpsc::Receiver<News>,
}

impl Line {
    /// `wake` is called whenever there is news.
    pub fn open(call: Call, wake: impl Fn() + Send + 'static) -> Self {
        let ((outgoing, mut to_send), (sender, news)) =
            (unbounded_channel(), mpsc::sync_channel(MOST_UNREAD));
        let tell = move |news| sender.send(news).map(|()| wake()).is_ok();
        thread::spawn(move || {
            let stay = async {
                let mut wait = SHORTEST_WAIT;
                while !to_send.is_closed() {
                    let Err(cause) = relay(&call, &mut to_send, &tell, &mut wait).await else {
                        break;
                    };
                    tell(News::Lost(cause));
                    if !call.is_kept {
                        break;
                    }
                    sleep(wait).await;
                    wait = LONGEST_WAIT.min(2 * wait);
                }
                Ok(())
            };
            block_on(stay).unwrap_or_else(|cause| _ = tell(News::Lost(cause)));
        });
        Self { outgoing, news }
    }

    pub fn send(&self, text: String) {
        self.outgoing.send(text).ok();
    }

    /// It waits that long for some.
    pub fn next(&self, wait: Duration) -> Option<News> {
        self.news.recv_timeout(wait).ok()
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
    call: &Call,
    to_send: &mut UnboundedReceiver<String>,
    tell: &impl Fn(News) -> bool,
    wait: &mut Duration,
) -> Result<(), String> {
    let mut socket = connect(&call.address, call.key.as_deref()).await?;
    // What was meant for the last connection may be out of date.
    while to_send.try_recv().is_ok() {}
    // A server that refuses may stop reading, and its answer is then the better cause.
    socket.send(Message::text(&call.first)).await.ok();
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
