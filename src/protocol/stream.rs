//! A session on a pair of byte streams, such as standard input and output.

use std::io::{self, BufReader, Read, Write};
use std::sync::mpsc::{self, SyncSender};
use std::thread;

use super::input::{self, Input};
use super::session::Session;
use crate::engine::Engine;

/// Speaks either protocol until `quit`, the end of input, or the closing of the output.
pub fn serve(
    engine: Engine,
    variant_is_chosen: bool,
    source: impl Read + Send + 'static,
    mut output: impl Write + Send + 'static,
) -> io::Result<()> {
    // An event is a line, or none if a search has ended.
    let (sender, events) = mpsc::sync_channel(2);
    let input_sender = sender.clone();
    thread::Builder::new().spawn(move || forward_input(source, &input_sender))?;
    let write = move |line: &str| output.write_all(format!("{line}\n").as_bytes()).and_then(|()| output.flush());
    // If the channel is full, the session is about to wake anyway.
    let mut session = Session::new(engine, write, move || drop(sender.try_send(None)));
    session.variant_is_chosen = variant_is_chosen;
    while !session.is_over()
        && let Ok(event) = events.recv()
    {
        event.into_iter().for_each(|input| session.receive(input));
        session.poll();
        session.wait_for_room();
    }
    Ok(())
}

fn forward_input(source: impl Read, sender: &SyncSender<Option<Input>>) {
    let mut source = BufReader::new(source);
    loop {
        let input = input::read_line(&mut source).unwrap_or_else(|error| {
            log::error!("the input cannot be read: {error}");
            Input::End
        });
        let is_end = input == Input::End;
        if sender.send(Some(input)).is_err() || is_end {
            return;
        }
    }
}
