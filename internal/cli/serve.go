package cli

import (
	"fmt"
	"net"
	"net/url"
	"os/signal"
	"syscall"

	"github.com/spf13/cobra"

	"github.com/redmars-go/redmars/internal/web"
)

func (a *app) serveCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "serve",
		Short: "Open the arena: write, watch and learn Core War in a browser",
		Example: `  redmars serve
  redmars serve --addr :8080 --host arena.example.org`,
		Args: cobra.NoArgs,
	}
	address := cmd.Flags().String("addr", "127.0.0.1:8080", "the `address` to listen on; port 0 takes a free one")
	hosts := cmd.Flags().StringArray("host", nil, "another `name` by which browsers reach the server, with its port unless that is 80 or 443")
	setups := addSetupsFlags(cmd)
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		for _, host := range *hosts {
			if u, err := url.Parse("//" + host); err != nil || u.Host != host || host == "" {
				return usagef("--host takes a name such as arena.example.org or 192.0.2.7:8080, not %q", host)
			}
		}
		if _, _, err := net.SplitHostPort(*address); err != nil {
			return usagef("--addr takes a host and a port, such as 127.0.0.1:8080, not %q", *address)
		}
		ctx, stop := interruptible(cmd.Context())
		defer stop()
		ctx, stopService := signal.NotifyContext(ctx, syscall.SIGTERM)
		defer stopService()
		server := web.Server{Hosts: append(*hosts, *address)} // the address may hold a name
		listener, err := net.Listen("tcp", *address)
		if err != nil {
			return fmt.Errorf("%w: choose another --addr", err)
		}
		defer listener.Close()
		if server.Setups, err = setups(ctx); err != nil {
			return err
		}
		collectRarely()
		a.announce(listener.Addr().(*net.TCPAddr))
		return server.Serve(ctx, listener)
	}
	return cmd
}

func (a *app) announce(address *net.TCPAddr) {
	link := fmt.Sprintf("http://%s/", address)
	if address.IP.IsUnspecified() {
		link = fmt.Sprintf("http://localhost:%d/", address.Port)
	}
	if a.json {
		a.printJSON(map[string]string{"url": link})
	} else {
		fmt.Fprintf(a.stdout, "The arena is at %s until you press Ctrl-C.\n", link)
	}
	a.stdout.Flush()
}

func (a *app) siteCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "site FOLDER",
		Short: "Write the arena as plain files, for any static host",
		Long: `Write the arena as plain files, into a new or empty folder. It builds the
WebAssembly module, so run it in a checkout of redmars, with Go installed.`,
		Example: "  redmars site public",
		Args:    cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			ctx, stop := interruptible(cmd.Context())
			defer stop()
			if err := web.WriteSite(ctx, args[0]); err != nil {
				return err
			}
			if a.json {
				a.printJSON(map[string]string{"folder": args[0]})
			} else {
				fmt.Fprintf(a.stdout, "The site is in %s. Browsers run it from a web server, not from the disk.\n", args[0])
			}
			return nil
		},
	}
}
