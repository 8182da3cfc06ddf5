#include "kernel/tcp/address.h"

#include <arpa/inet.h>
#include <string.h>
#include <sys/socket.h>

enum { V4_AT = 12, V4_LOOPBACK_NET = 127 };

static const uint8_t V4_ANY[IP_SIZE] = {[10] = 0xff, 0xff}, V6_ANY[IP_SIZE] = {};
static const uint8_t V4_LOOPBACK[IP_SIZE] = {[10] = 0xff, 0xff, V4_LOOPBACK_NET, 0, 0, 1};
static const uint8_t V6_LOOPBACK[IP_SIZE] = {[15] = 1};

#define NAME_CASE(name, number)                                                                              \
    case TCP_##name: return #name;

const char *tcp_error_name(TcpError error) {
    switch (error) {
        TCP_ERRORS(NAME_CASE)
    case TCP_OK: break;
    }
    return "";
}

static bool has_ip(const Address *address, const uint8_t *ip) {
    return !memcmp(address->ip, ip, IP_SIZE);
}

bool address_parse(Address *address, const char *ip, uint16_t port) {
    *address = (Address){.port = port, .is_v6 = strchr(ip, ':') != nullptr};
    if (address->is_v6) return inet_pton(AF_INET6, ip, address->ip) == 1;
    memcpy(address->ip, V4_ANY, IP_SIZE);
    return inet_pton(AF_INET, ip, address->ip + V4_AT) == 1;
}

void address_ip_text(const Address *address, char text[IP_TEXT_SIZE]) {
    if (address->is_v6)
        inet_ntop(AF_INET6, address->ip, text, IP_TEXT_SIZE);
    else
        inet_ntop(AF_INET, address->ip + V4_AT, text, IP_TEXT_SIZE);
}

bool address_holds_v4(const Address *address) {
    return !memcmp(address->ip, V4_ANY, V4_AT);
}

bool address_is_wildcard(const Address *address) {
    return has_ip(address, V4_ANY) || has_ip(address, V6_ANY);
}

bool address_is_local(const Address *address) {
    return address_is_wildcard(address) || has_ip(address, V6_LOOPBACK) ||
           (address_holds_v4(address) && address->ip[V4_AT] == V4_LOOPBACK_NET);
}

Address address_loopback(const Address *like, uint16_t port) {
    Address address = {.port = port, .is_v6 = like->is_v6};
    memcpy(address.ip, address_holds_v4(like) ? V4_LOOPBACK : V6_LOOPBACK, IP_SIZE);
    return address;
}

bool address_covers(const Address *bound, bool v6_only, const Address *target) {
    if (bound->port != target->port) return false;
    if (has_ip(bound, V6_ANY)) return !v6_only || !address_holds_v4(target);
    return has_ip(bound, V4_ANY) ? address_holds_v4(target) : has_ip(bound, target->ip);
}
