/* Addresses and errors, as the system calls give them. */
#ifndef KERNEL_TCP_ADDRESS_H
#define KERNEL_TCP_ADDRESS_H

#include <stdint.h>

/* With Linux's numbers, whatever the host's are. */
#define TCP_ERRORS(X)                                                                                        \
    X(EAGAIN, 11)                                                                                            \
    X(EPIPE, 32)                                                                                             \
    X(EADDRINUSE, 98)                                                                                        \
    X(ECONNRESET, 104)                                                                                       \
    X(ENOTCONN, 107)                                                                                         \
    X(ECONNREFUSED, 111)                                                                                     \
    X(ECANCELED, 125)

#define TCP_ENUMERATOR(name, number) TCP_##name = (number),
typedef enum TcpError { TCP_OK, TCP_ERRORS(TCP_ENUMERATOR) } TcpError;

const char *tcp_error_name(TcpError error);

enum { IP_SIZE = 16, IP_TEXT_SIZE = 46 };

typedef struct Address {
    uint8_t ip[IP_SIZE]; /* an IPv4 address is kept as ::ffff:a.b.c.d */
    uint16_t port;
    bool is_v6; /* the family of the socket */
} Address;

/* False if the text is not an IP address. */
bool address_parse(Address *address, const char *ip, uint16_t port);
void address_ip_text(const Address *address, char text[IP_TEXT_SIZE]);

bool address_holds_v4(const Address *address);
bool address_is_wildcard(const Address *address);
/* Loopback, or a wildcard. */
bool address_is_local(const Address *address);
/* 127.0.0.1 or ::1, whichever reaches `like`. */
Address address_loopback(const Address *like, uint16_t port);
/* Does a socket that is bound to `bound` get what is sent to `target`? */
bool address_covers(const Address *bound, bool v6_only, const Address *target);

#endif
