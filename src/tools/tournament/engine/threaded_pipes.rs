//! `pipes.rs` for systems that cannot poll a pipe: a thread does the blocking for each direction.

use std::io::{self, Read, Write};
use std::process::{ChildStdin, ChildStdout};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread;
use std::time::Duration;

pub struct Pipes {
    input: Sender<Vec<u8>>,
    output: Receiver<Vec<u8>>,
}

impl Pipes {
    pub fn new(mut input: ChildStdin, mut output: ChildStdout) -> io::Result<Self> {
        let (to_engine, to_write) = mpsc::channel::<Vec<u8>>();
        let (was_read, from_engine) = mpsc::sync_channel(16);
        thread::Builder::new().spawn(move || to_write.iter().try_for_each(|bytes| input.write_all(&bytes)))?;
        thread::Builder::new().spawn(move || {
            let mut chunk = vec![0; 1 << 16];
            while let Ok(length @ 1..) = output.read(&mut chunk)
                && was_read.send(chunk[..length].to_vec()).is_ok()
            {}
        })?;
        Ok(Self { input: to_engine, output: from_engine })
    }

    pub fn read(&mut self, received: &mut Vec<u8>, wait: Duration) -> io::Result<()> {
        match self.output.recv_timeout(wait) {
            Ok(bytes) => received.extend(bytes),
            Err(RecvTimeoutError::Timeout) => {}
            Err(RecvTimeoutError::Disconnected) => return Err(io::ErrorKind::UnexpectedEof.into()),
        }
        Ok(())
    }

    /// Queues all of `bytes`, and returns how many they are.
    pub fn write(&mut self, bytes: &[u8], _wait: Duration) -> io::Result<usize> {
        self.input.send(bytes.to_vec()).map_err(|_| io::ErrorKind::BrokenPipe)?;
        Ok(bytes.len())
    }
}
