//! A page's time on its WebSocket: who it is, its seat, and the last words.

use std::net::IpAddr;
use std::sync::Arc;
use std::time::Duration;

use ratatui::layout::Size;
use tokio::time::{sleep, timeout};

use super::messages::{PageHello, ToPage, Who};
use super::socket::{SocketReader, Writer};
use crate::class::{Credential, Login, Token};
use crate::server::{
    BARRED, CodeRefusal, Comeback, Farewell, GRACE, LoginPermit, Session, Shared, Terminal,
    ToServer, Visitor, WRONG_CODE_DELAY,
};
use crate::terminal::Replies;
use crate::text::sentence;
use crate::ui::Capabilities;

const UNREADABLE: &str = "The class did not understand this page. Please reload it.";
const TOO_SLOW: &str = "Joining took too long.";
const WRONG_CODE: &str = "That is not the class code. It may have changed: ask the teacher.";
const WRONG_KEY: &str = "This is not the projector's link now. The console has it, under c.";

pub async fn serve(
    shared: Arc<Shared>,
    mut reader: SocketReader,
    writer: Writer,
    address: IpAddr,
    permit: LoginPermit,
) {
    // It is given up once there is a seat.
    let mut permit = Some(permit);
    let last = attend(&shared, &mut reader, &writer, address, &mut permit).await;
    let finish = async {
        if writer.tell(last).await.is_ok() && writer.close().await.is_ok() {
            reader.drain().await;
        }
    };
    timeout(GRACE, finish).await.ok();
}

/// Returns the last words.
async fn attend(
    shared: &Arc<Shared>,
    reader: &mut SocketReader,
    writer: &Writer,
    address: IpAddr,
    permit: &mut Option<LoginPermit>,
) -> ToPage {
    let hello = timeout(shared.limits.request_time, reader.receive()).await;
    let PageHello { who, size, motion } = match hello {
        Ok(Some(hello)) => hello,
        Ok(None) => return ToPage::Refusal(UNREADABLE.into()),
        Err(_) => return ToPage::Farewell(Farewell::new(TOO_SLOW, Comeback::Soon)),
    };
    let visitor = match identify(shared, who, address).await {
        Ok(visitor) => visitor,
        Err(refusal) => return refusal,
    };
    let [width, height] = size;
    let terminal = Terminal {
        capabilities: Capabilities::of_a_page(motion),
        size: Size { width, height },
        replies: Replies::Possible,
    };
    let opened = Session::open(shared.clone(), visitor, terminal, Box::new(writer.clone()));
    let (session, mut input) = match opened {
        Ok(opened) => opened,
        Err(Farewell {
            words,
            comeback: Comeback::Never,
        }) => return ToPage::Refusal(words),
        Err(passing) => return ToPage::Farewell(passing),
    };
    *permit = None;
    let forward_input = async {
        while let Some(message) = reader.receive::<ToServer>().await {
            input.pass(message.input()).await;
        }
    };
    let reading = async {
        tokio::select! {
            () = forward_input => {}
            () = beat(writer, shared.limits.heartbeat) => {}
        }
    };
    ToPage::Farewell(session.run(reading, |lines| writer.send_lines(lines)).await)
}

/// A whole class may share one address. So a stale token is no wrong code, and a good one opens its
/// seat while others there are barred.
async fn identify(shared: &Shared, who: Who, address: IpAddr) -> Result<Visitor, ToPage> {
    match who {
        Who::Student { name, code } => {
            if let Err(refusal) = shared.logins.check(shared.code().as_ref(), &code, address) {
                sleep(WRONG_CODE_DELAY).await;
                return Err(match refusal {
                    CodeRefusal::Wrong => ToPage::Wrong(WRONG_CODE),
                    CodeRefusal::Barred => ToPage::Refusal(sentence(BARRED)),
                });
            }
            let login = Login::new(&name).with_token(Token::random());
            Ok(Visitor::Student(login, Credential::Name))
        }
        Who::Token(token) => {
            let login = Login::new("").with_token(token);
            Ok(Visitor::Student(login, Credential::Token))
        }
        Who::Projector(key) if shared.opens_the_projector(&key) => Ok(Visitor::LinkedProjector),
        Who::Projector(_) => Err(ToPage::Refusal(WRONG_KEY.into())),
    }
}

/// Returns once the page has gone.
async fn beat(writer: &Writer, every: Duration) {
    loop {
        sleep(every).await;
        if writer.tell(ToPage::Beat(())).await.is_err() {
            return;
        }
    }
}
