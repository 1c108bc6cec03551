package cli

import (
	"context"
	"net/http"

	"github.com/spf13/cobra"
)

func addSetupsFlags(*cobra.Command) func(context.Context) (http.Handler, error) {
	return func(context.Context) (http.Handler, error) { return nil, nil }
}
