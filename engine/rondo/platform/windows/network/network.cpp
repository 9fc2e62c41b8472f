#include <array>

// clang-format off: each needs the one before it
#include <rondo/platform/windows/win32.hpp>
#include <winsock2.h>
#include <ws2tcpip.h>
#include <iphlpapi.h>
#include <wincrypt.h>
// clang-format on

#include <rondo/platform/network.hpp>

namespace rondo::platform {

// An adapter that has a gateway comes first, since those of WSL and of virtual machines have none.
std::string local_address() {
    std::vector<IP_ADAPTER_ADDRESSES> list(256);  // room for what each entry points to as well
    auto size = static_cast<ULONG>(list.size() * sizeof list[0]);
    std::array<char, INET_ADDRSTRLEN> text{"127.0.0.1"};
    if (GetAdaptersAddresses(AF_INET, GAA_FLAG_INCLUDE_GATEWAYS, nullptr, list.data(), &size) != NO_ERROR)
        return text.data();
    for (const IP_ADAPTER_ADDRESSES* one = list.data(); one != nullptr; one = one->Next) {
        if (one->OperStatus != IfOperStatusUp || one->IfType == IF_TYPE_SOFTWARE_LOOPBACK ||
            one->FirstUnicastAddress == nullptr)
            continue;
        sockaddr_in address{};
        std::memcpy(&address, one->FirstUnicastAddress->Address.lpSockaddr, sizeof address);
        inet_ntop(AF_INET, &address.sin_addr, text.data(), text.size());
        if (one->FirstGatewayAddress != nullptr) break;
    }
    return text.data();
}

void allow_many_sockets() {}

// Windows fetches a root only when a chain first needs it, so no list of them is whole.
std::string root_certificate_file() { return ""; }

bool system_trusts(std::span<const ByteView> chain, const std::string& host) {
    const auto close_store = [](void* open) { CertCloseStore(open, 0); };
    const std::unique_ptr<void, decltype(close_store)> store(CertOpenStore(CERT_STORE_PROV_MEMORY, 0, 0, 0, nullptr));
    std::unique_ptr<const CERT_CONTEXT, decltype(&CertFreeCertificateContext)> own(nullptr, CertFreeCertificateContext);
    for (const ByteView certificate : chain) {
        PCCERT_CONTEXT added = nullptr;
        if (!CertAddEncodedCertificateToStore(
                store.get(), X509_ASN_ENCODING, reinterpret_cast<const BYTE*>(certificate.data()),
                static_cast<DWORD>(certificate.size()), CERT_STORE_ADD_ALWAYS, own ? nullptr : &added)) {
            return false;
        }
        if (!own) own.reset(added);
    }

    std::string server_use = szOID_PKIX_KP_SERVER_AUTH;
    LPSTR uses = server_use.data();
    CERT_CHAIN_PARA wanted{};
    wanted.cbSize = sizeof wanted;
    wanted.RequestedUsage.Usage = {1, &uses};
    PCCERT_CHAIN_CONTEXT found = nullptr;
    if (!own || !CertGetCertificateChain(nullptr, own.get(), nullptr, store.get(), &wanted, 0, nullptr, &found))
        return false;
    const std::unique_ptr<const CERT_CHAIN_CONTEXT, decltype(&CertFreeCertificateChain)> owned(
        found, CertFreeCertificateChain);

    std::wstring name = win32::utf16(host);
    SSL_EXTRA_CERT_CHAIN_POLICY_PARA server{};
    server.cbSize = sizeof server;
    server.dwAuthType = AUTHTYPE_SERVER;
    server.pwszServerName = name.data();
    CERT_CHAIN_POLICY_PARA policy{sizeof policy, 0, &server};
    CERT_CHAIN_POLICY_STATUS status{};
    status.cbSize = sizeof status;
    return CertVerifyCertificateChainPolicy(CERT_CHAIN_POLICY_SSL, found, &policy, &status) && status.dwError == 0;
}

}  // namespace rondo::platform
