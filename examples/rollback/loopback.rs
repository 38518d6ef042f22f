//! A UDP socket for ggrs that listens on this machine only, on any free port.

use ggrs::{Message, NonBlockingSocket};
use std::io;
use std::net::{Ipv4Addr, SocketAddr, UdpSocket};

pub(crate) struct Loopback {
    socket: UdpSocket,
    pub(crate) address: SocketAddr,
}

impl Loopback {
    pub(crate) fn bind() -> io::Result<Self> {
        let socket = UdpSocket::bind((Ipv4Addr::LOCALHOST, 0))?;
        socket.set_nonblocking(true)?;
        Ok(Self { address: socket.local_addr()?, socket })
    }
}

impl NonBlockingSocket<SocketAddr> for Loopback {
    fn send_to(&mut self, message: &Message, address: &SocketAddr) {
        let packet = postcard::to_allocvec(message).expect("a message is plain data");
        // ggrs sends again what is lost.
        _ = self.socket.send_to(&packet, address);
    }

    fn receive_all_messages(&mut self) -> Vec<(SocketAddr, Message)> {
        let (mut messages, mut packet) = (Vec::new(), [0; 4096]);
        while let Ok((length, address)) = self.socket.recv_from(&mut packet) {
            messages
                .extend(postcard::from_bytes(&packet[..length]).map(|message| (address, message)));
        }
        messages
    }
}
