package cli

import (
	"context"
	"net/http"

	"github.com/spf13/cobra"

	"github.com/redmars-go/redmars/internal/web/setups"
)

// addSetupsFlags returns what makes the Setups page, once the flags are parsed.
func addSetupsFlags(cmd *cobra.Command) func(context.Context) (http.Handler, error) {
	arenas := cmd.Flags().StringArray("arena", nil, "offer this Algorithmic Games arena on the Setups page: a folder, URL or other `source`")
	participants := cmd.Flags().StringArray("participant", nil, "offer the participants of this `source` there, in every arena")
	return func(ctx context.Context) (http.Handler, error) { return setups.New(ctx, *arenas, *participants) }
}
