//! An engine's standard input and output with a limit on every wait. Polling needs no thread in
//! between, so a move costs only the two switches between the runner and the engine.

use std::io::{self, Read, Write};
use std::os::fd::AsFd;
use std::process::{ChildStdin, ChildStdout};
use std::time::Duration;

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::io::{Errno, ioctl_fionbio};

pub struct Pipes {
    input: ChildStdin,
    output: ChildStdout,
    chunk: Vec<u8>,
}

impl Pipes {
    pub fn new(input: ChildStdin, output: ChildStdout) -> io::Result<Self> {
        ioctl_fionbio(&input, true)?;
        Ok(Self { input, output, chunk: vec![0; 1 << 16] })
    }

    pub fn read(&mut self, received: &mut Vec<u8>, wait: Duration) -> io::Result<()> {
        if is_ready(&self.output, PollFlags::IN, wait)? {
            match self.output.read(&mut self.chunk)? {
                0 => return Err(io::ErrorKind::UnexpectedEof.into()),
                length => received.extend_from_slice(&self.chunk[..length]),
            }
        }
        Ok(())
    }

    pub fn write(&mut self, bytes: &[u8], wait: Duration) -> io::Result<usize> {
        match self.input.write(bytes) {
            Err(error) if error.kind() == io::ErrorKind::WouldBlock => {
                is_ready(&self.input, PollFlags::OUT, wait).map(|_| 0)
            }
            written => written,
        }
    }
}

fn is_ready(pipe: &impl AsFd, event: PollFlags, wait: Duration) -> io::Result<bool> {
    let wait = Timespec::try_from(wait).map_err(io::Error::other)?;
    match poll(&mut [PollFd::new(pipe, event)], Some(&wait)) {
        Err(Errno::INTR) => Ok(false),
        ready => Ok(ready? > 0),
    }
}
