//go:build unix

package manual

import (
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/tls"
	"crypto/x509"
	"encoding/pem"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/redmars-go/redmars/warriors/classics"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func freePort() string {
	listener := must(net.Listen("tcp", "127.0.0.1:0"))
	defer listener.Close()
	return strconv.Itoa(listener.Addr().(*net.TCPAddr).Port)
}

// stage builds the command and starts a stand-in for the archives. It returns the environment of a page's folder.
func stage(t *testing.T, checkout string) func(work string) []string {
	shared := t.TempDir()
	if out, err := exec.Command("go", "build", "-C", checkout, "-o", shared+"/", "./cmd/redmars").CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, out)
	}
	proxy := startArchives(t, newCertificate(shared))
	return func(work string) []string {
		return append(os.Environ(), "CHECKOUT="+checkout, "SHARED="+shared, "WORK="+work, "ARCHIVES="+proxy,
			"GOBIN="+work+"/bin", "PATH="+work+"/bin:"+shared+":"+os.Getenv("PATH"))
	}
}

// newCertificate writes one certificate that is its own authority, for loopback and every host that the docs name.
func newCertificate(folder string) tls.Certificate {
	key := must(ecdsa.GenerateKey(elliptic.P256(), rand.Reader))
	template := &x509.Certificate{NotAfter: time.Now().Add(time.Hour), IsCA: true, BasicConstraintsValid: true,
		DNSNames: append(classics.Hosts(), "example.org"), IPAddresses: []net.IP{net.IPv4(127, 0, 0, 1)}}
	public := pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: must(x509.CreateCertificate(rand.Reader, template, template, &key.PublicKey, key))})
	private := pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: must(x509.MarshalPKCS8PrivateKey(key))})
	os.WriteFile(filepath.Join(folder, "ca.pem"), public, 0o600)
	os.WriteFile(filepath.Join(folder, "ca.key"), private, 0o600)
	return must(tls.X509KeyPair(public, private))
}

// startArchives returns the URL of a proxy that leads every host to one local server, where every file is an imp.
func startArchives(t *testing.T, certificate tls.Certificate) string {
	archive := httptest.NewUnstartedServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { io.WriteString(w, ";assert 1\nmov 0, 1\n") }))
	archive.TLS = &tls.Config{Certificates: []tls.Certificate{certificate}}
	archive.StartTLS()
	proxy := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		server := must(net.Dial("tcp", must(url.Parse(archive.URL)).Host))
		defer server.Close()
		client, _, _ := http.NewResponseController(w).Hijack()
		defer client.Close()
		io.WriteString(client, "HTTP/1.1 200 OK\r\n\r\n")
		go io.Copy(server, client)
		io.Copy(client, server)
	}))
	t.Cleanup(archive.Close)
	t.Cleanup(proxy.Close)
	return proxy.URL
}

// workFolder returns a folder with the files that the docs take for granted, and those that a page prints.
func workFolder(t *testing.T, checkout, page string) string {
	work := t.TempDir()
	if err := os.CopyFS(work, os.DirFS(checkout+"/examples/battle")); err != nil {
		t.Fatal(err)
	}
	files := must(txtar.ParseFile("testdata/files.txtar"))
	for name, block := range map[string]string{"pebble.js": "js\n(name", "pebble.cpp": "cpp\n(", "steps.red": "\n(;name Steps", "nats.conf": "\n(# nats-server"} {
		if found := regexp.MustCompile("(?s)```" + block + ".*?)```").FindStringSubmatch(page); found != nil {
			files.Files = append(files.Files, txtar.File{Name: name, Data: []byte(found[1])})
		}
	}
	if err := txtar.Write(files, work); err != nil {
		t.Fatal(err)
	}
	return work
}
