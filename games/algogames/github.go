package algogames

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"
)

// GitHub finds arenas and participants by their topics. Its zero value asks github.com without a token.
type GitHub struct {
	// API is the root of the REST API; "" means https://api.github.com.
	API string
	// Token raises the rate limits. It is sent to the API's host alone.
	Token string
	// Client makes the requests; nil means [http.DefaultClient].
	Client *http.Client
	// MaxWait is the longest wait for a rate limit, beyond which it is an error; 0 means 2 minutes.
	MaxWait time.Duration
	// Notify, if not nil, hears of each wait, and of a search that GitHub cut short.
	Notify func(message string)
}

// A Listing is a repository that a search found.
type Listing struct {
	Name        string `json:"name"`
	Repository  string `json:"repository"` // "owner/name"
	Source      string `json:"source"`     // for [LoadArena] or [LoadParticipant]
	Description string `json:"description"`
	Stars       int    `json:"stars"`
}

// Arenas returns the published arenas, each at its latest release if it has one.
func (g GitHub) Arenas(ctx context.Context) ([]Listing, error) {
	c := &gitHubClient{GitHub: g}
	listings, err := c.search(ctx, "AlgorithmicGames-Arena-v1")
	for i := 0; i < len(listings) && err == nil; i++ {
		var release struct {
			Tag string `json:"tag_name"`
		}
		if _, err = c.get(ctx, c.url("repos/"+listings[i].Repository+"/releases/latest"), &release); errors.Is(err, errNotFound) {
			err = nil
		} else if release.Tag != "" {
			listings[i].Source += "#" + release.Tag
		}
	}
	if err != nil {
		return nil, err
	}
	return listings, nil
}

// Participants returns those published for the arena in a repository, such as "AlgorithmicGames/Arena-Kalaha".
func (g GitHub) Participants(ctx context.Context, repository string) ([]Listing, error) {
	if !regexp.MustCompile(`^[\w.-]+/[\w.-]+$`).MatchString(repository) {
		return nil, fmt.Errorf("%q is not a repository's owner/name", repository)
	}
	listings, err := (&gitHubClient{GitHub: g}).search(ctx, "AlgorithmicGames-Participant", topic(repository))
	for i := range listings {
		listings[i].Name = (&Arena{Repository: repository}).displayName(listings[i].Repository)
	}
	return listings, err
}

// A gitHubClient makes one request at a time, as GitHub asks.
type gitHubClient struct {
	GitHub
	// notBefore holds when each spent allowance is renewed. Searches have one of their own.
	notBefore map[bool]time.Time
}

func (c *gitHubClient) url(path string) string {
	return strings.TrimRight(cmp.Or(c.API, "https://api.github.com"), "/") + "/" + path
}

func (c *gitHubClient) notify(format string, args ...any) {
	if c.Notify != nil {
		c.Notify(fmt.Sprintf(format, args...))
	}
}

func (c *gitHubClient) search(ctx context.Context, topics ...string) ([]Listing, error) {
	const perPage, maxResults = 100, 1000 // the most that GitHub gives
	query := url.Values{"q": {"topic:" + strings.Join(append([]string{platformNames[0]}, topics...), " topic:")}, "per_page": {strconv.Itoa(perPage)}}
	next, seen, listings, incomplete := c.url("search/repositories?"+query.Encode()), map[string]bool{}, []Listing{}, false
	for visited := map[string]bool{}; next != "" && !visited[next] && len(seen) < maxResults && len(visited) < maxResults; {
		var page struct {
			Total      int  `json:"total_count"`
			Incomplete bool `json:"incomplete_results"`
			Items      []struct {
				Name        string `json:"full_name"`
				Clone       string `json:"clone_url"`
				Description string
				Stars       int `json:"stargazers_count"`
				Topics      []string
			}
		}
		visited[next] = true
		var err error
		if next, err = c.get(ctx, next, &page); err != nil {
			return nil, err
		}
		incomplete = incomplete || page.Incomplete || page.Total > maxResults
		for _, item := range page.Items {
			retired := slices.ContainsFunc(item.Topics, func(topic string) bool { return strings.EqualFold(topic, "AlgorithmicGames-retired") })
			if !isURL(item.Clone) { // an answer must not name a local path
				item.Clone = "github:" + item.Name
			}
			if !retired && !seen[item.Name] { // results can move between pages
				listings = append(listings, Listing{item.Name, item.Name, item.Clone, item.Description, item.Stars})
			}
			seen[item.Name] = true
		}
	}
	if incomplete {
		c.notify("GitHub cut the search short, so there may be more than these")
	}
	slices.SortFunc(listings, func(a, b Listing) int { return strings.Compare(a.Repository, b.Repository) })
	return listings, nil
}

var errNotFound = errors.New("GitHub answered 404 Not Found")

// get decodes a response, and returns the address of its next page, if it has one.
func (c *gitHubClient) get(ctx context.Context, address string, into any) (next string, err error) {
	const maxAttempts = 4
	isSearch := strings.Contains(address, "/search/")
	if c.notBefore == nil {
		c.notBefore = map[bool]time.Time{}
	}
	for attempt := range maxAttempts {
		if err := c.wait(ctx, c.notBefore[isSearch]); err != nil {
			return "", err
		}
		response, body, err := c.request(ctx, address)
		if err != nil {
			return "", err
		}
		var refusal struct{ Message string }
		json.Unmarshal(body, &refusal) // the status says enough without it
		pause, limited := rateLimit(response, refusal.Message, attempt)
		c.notBefore[isSearch] = time.Now().Add(pause)
		switch {
		case limited:
			continue
		case response.StatusCode == http.StatusNotFound:
			return "", errNotFound
		case response.StatusCode != http.StatusOK:
			return "", fmt.Errorf("GitHub answered %s: %.200s", response.Status, refusal.Message)
		case json.Unmarshal(body, into) != nil:
			return "", fmt.Errorf("%s does not answer as GitHub's API does", response.Request.URL.Host)
		}
		return nextPage(response)
	}
	return "", fmt.Errorf("GitHub's rate limit refused %d attempts: try again later", maxAttempts)
}

func (c *gitHubClient) request(ctx context.Context, address string) (*http.Response, []byte, error) {
	const maxBody = 8 << 20
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, address, nil)
	if err != nil {
		return nil, nil, err
	}
	request.Header.Set("Accept", "application/vnd.github+json")
	request.Header.Set("X-GitHub-Api-Version", "2022-11-28")
	if c.Token != "" && strings.HasPrefix(address, c.url("")) {
		request.Header.Set("Authorization", "Bearer "+c.Token)
	}
	response, err := send(cmp.Or(c.Client, http.DefaultClient), request)
	if err != nil {
		return nil, nil, err
	}
	defer response.Body.Close()
	body, err := io.ReadAll(io.LimitReader(response.Body, maxBody))
	return response, body, explainDelay(err)
}

// rateLimit returns how long to make no request, by GitHub's rules, and whether this one was refused for a rate limit.
func rateLimit(response *http.Response, message string, attempt int) (pause time.Duration, limited bool) {
	header := response.Header
	refused := response.StatusCode == http.StatusForbidden || response.StatusCode == http.StatusTooManyRequests
	seconds, err := strconv.ParseUint(header.Get("Retry-After"), 10, 31)
	told := err == nil
	if told {
		pause = time.Duration(seconds) * time.Second
	}
	if reset, err := strconv.ParseInt(header.Get("X-RateLimit-Reset"), 10, 40); err == nil && header.Get("X-RateLimit-Remaining") == "0" {
		now, err := http.ParseTime(header.Get("Date")) // the server's clock, since ours may differ
		if err != nil {
			now = time.Now()
		}
		pause, told = max(pause, time.Unix(reset+1, 0).Sub(now)), true
	}
	if !told && refused && (response.StatusCode == http.StatusTooManyRequests || strings.Contains(strings.ToLower(message), "rate limit")) {
		pause, told = time.Minute<<attempt, true
	}
	return pause, told && refused
}

func (c *gitHubClient) wait(ctx context.Context, until time.Time) error {
	pause := time.Until(until)
	if pause <= 0 {
		return nil
	} else if pause > cmp.Or(c.MaxWait, 2*time.Minute) {
		return fmt.Errorf("GitHub's rate limit is spent for %v: try again then, or with a token", pause.Round(time.Second))
	}
	c.notify("waiting %v for GitHub's rate limit", pause.Round(time.Second))
	select {
	case <-time.After(pause):
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}

// nextPage follows the Link header, as GitHub asks, but never to another host.
func nextPage(response *http.Response) (string, error) {
	link := regexp.MustCompile(`<([^>]*)>\s*;\s*rel="next"`).FindStringSubmatch(strings.Join(response.Header.Values("Link"), ","))
	if link == nil {
		return "", nil
	}
	here := response.Request.URL
	next, err := here.Parse(link[1])
	if err != nil || next.Scheme != here.Scheme || next.Host != here.Host {
		return "", fmt.Errorf("%s puts the next page on another host", here.Host)
	}
	return next.String(), nil
}
