# What a page's commands find when they start, and the helpers that their adaptations call.

for name in a b c d old new other; do cp mine.red $name.red; done
for folder in hill field nano wilkies; do mkdir $folder; cp mine.red rival.red $folder; done

# Downloads go to the stand-in for the archives, and into a cache of the page's own.
redmars() {
	case "$*" in
	*classic* | *https:*) HTTPS_PROXY=$ARCHIVES NO_PROXY= no_proxy= SSL_CERT_FILE=$SHARED/ca.pem XDG_CACHE_HOME=$WORK HOME=$WORK command redmars "$@" ;;
	*) command redmars "$@" ;;
	esac
}

await() {
	for _ in $(seq 300); do (: </dev/tcp/127.0.0.1/"$1") 2>/dev/null && return; sleep 0.1; done
	return 1
}

# serving leaves a server running, in place of any earlier one.
serving() {
	[ -z "${server:-}" ] || { kill "$server"; wait "$server"; }
	env "$@" --addr 127.0.0.1:"$HTTP_PORT" &
	server=$!
	await "$HTTP_PORT"
}

# over_tls starts the page's configuration and a worker, and has that play a match.
over_tls() {
	cp "$SHARED/ca.pem" .
	for owner in server worker; do cp "$SHARED/ca.pem" $owner.pem; cp "$SHARED/ca.key" $owner.key; done
	nats-server --config nats.conf --addr 127.0.0.1 --port "$TLS_PORT" --store_dir tls &
	await "$TLS_PORT"
	"$@" &
	redmars tournament hill --rounds 2 "${@:3}"
}

# try_release plays a battle with the command from its archive, and one with the library from the source's.
try_release() (
	cd "$WORK/dist"
	sha256sum --check SHA256SUMS
	for archive in *.tar.gz; do tar xzf "$archive"; done
	./*/redmars battle @imp @dwarf
	ls ./*/licences/github.com/dop251/goja/LICENSE
	cd ..
	rm -rf redmars
	mv dist/*_source redmars
	go run . stone.js clear.star
)

