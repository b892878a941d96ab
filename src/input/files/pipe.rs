//! A pipe or terminal, read on a thread of its own so that waiting for it can be called off.

use crate::Stop;
use std::io::{self, Cursor, ErrorKind, Read};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::Duration;

const BLOCK: usize = 1 << 16;
/// A writer that is silent for this long has paused.
const PAUSE: Duration = Duration::from_millis(1);
/// How often a wait looks for a request to stop.
const POLL: Duration = Duration::from_millis(50);

/// When the writer pauses, one read fails with `WouldBlock`, and the next one waits.
pub struct Pipe {
    blocks: Receiver<io::Result<Vec<u8>>>,
    block: Cursor<Vec<u8>>,
    has_paused: bool,
    stop: Stop,
}

impl Pipe {
    /// The thread ends with the input, or with its first read after the pipe is dropped.
    pub fn new(
        open: impl FnOnce() -> io::Result<Box<dyn Read + Send>> + Send + 'static,
        stop: Stop,
    ) -> Self {
        let (sender, blocks) = mpsc::sync_channel(4);
        std::thread::spawn(move || {
            let pass_on = || {
                let (mut input, mut buffer) = (open()?, vec![0; BLOCK]);
                loop {
                    match input.read(&mut buffer) {
                        Ok(count)
                            if count > 0 && sender.send(Ok(buffer[..count].to_vec())).is_ok() => {}
                        Err(error) if error.kind() == ErrorKind::Interrupted => {}
                        ended => return ended,
                    }
                }
            };
            let _ = pass_on().map_err(|error| sender.send(Err(error)));
        });
        Self { blocks, block: Cursor::default(), has_paused: false, stop }
    }
}

impl Read for Pipe {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while self.block.position() == self.block.get_ref().len() as u64 {
            match self.blocks.recv_timeout(if self.has_paused { POLL } else { PAUSE }) {
                Ok(block) => (self.block, self.has_paused) = (Cursor::new(block?), false),
                Err(RecvTimeoutError::Disconnected) => break,
                Err(_) if self.stop.is_requested() => return Err(io::Error::other("stopped")),
                Err(_) if self.has_paused => {}
                Err(_) => {
                    self.has_paused = true;
                    return Err(ErrorKind::WouldBlock.into());
                }
            }
        }
        self.block.read(buffer)
    }
}
