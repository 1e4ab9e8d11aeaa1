# plugins/ is also a drop folder, so its packages are named and never matched.
EXAMPLES := $(shell sed -n 's|^//go:embed plugins/|plugins/|p' main.go)
# The window tests mostly wait, so they start first and the rest run beside them.
PACKAGES := ./ui/... . ./app/... ./assets/... ./chat/... ./pluginapi/... ./plugins/builtin/... \
	./renderer/... ./tts/... $(addprefix ./,$(EXAMPLES))

# The end-to-end tests build the program themselves, which the test cache cannot see.
GOTEST := TOMO_TEST_WINDOW=1 go test -count=1 -timeout 20m

.PHONY: run build install uninstall dist try-packages try-windows try-bare test race soak interop vet lint bench bench-kernel generate

run: ## Build and start Tomo; in the terminal if there is no display
ifeq ($(DISPLAY)$(filter-out Linux,$(shell uname)),)
	CGO_ENABLED=0 go build -ldflags='-s -w' -o tomo .
else
	@.scripts/packages build desktop
	CGO_ENABLED=1 go build -ldflags='-s -w' -o tomo .
endif
	./tomo $(ARGS)

build: ## Build ./tomo with its window
	@.scripts/packages build
	CGO_ENABLED=1 go build -ldflags='-s -w' -o tomo .

install: build ## Install under PREFIX: ~/.local, or /usr/local for root
	@folder=$$(mktemp -d) && trap 'rm -r "$$folder"' EXIT && \
		CGO_ENABLED=1 .scripts/dist folder "$$folder" tomo && "$$folder/install.sh"

uninstall: ## Remove what install put under PREFIX
	@.packaging/install.sh --uninstall

dist: ## Build the packages in dist/, or those that DIST names
	rm -rf dist
	.scripts/dist $(or $(DIST),linux windows terminal)

try-packages: ## As root, install each Linux package in a new Debian and chat there, with MODEL=scripted.gguf
	.scripts/with-llama "$(MODEL)" .scripts/try-packages

try-windows: ## Do the same with the Windows zip, under Wine
	.scripts/with-llama "$(MODEL)" .scripts/try-windows

try-bare: ## As root, try make run and make test on a Debian that has only Go and make
	.scripts/try-bare

test: ## Run every test that needs no model, the window tests too
	@.scripts/packages build desktop test
	$(GOTEST) $(PACKAGES)

race: ## Run the in-process tests under the race detector
	@.scripts/packages build desktop
	$(GOTEST) -race ./app/... ./chat/... ./renderer/... ./tts/... ./plugins/builtin/...

soak: ## Take 10,000 turns in the window, or TURNS, and see that it holds no more at the end
	@.scripts/packages build desktop test
	TOMO_TEST_TURNS=$(or $(TURNS),10000) $(GOTEST) -timeout 4h -v -run Soak ./ui/e2e

interop: ## Run the tests that need real model servers, MCP servers or Chromium, with MODEL=file.gguf
	@.scripts/packages build desktop test browser
	.scripts/mcp-servers
	@.scripts/conda-tool whisper-server 'whisper.cpp=1.8.3'
	.scripts/with-llama "$(MODEL)" .scripts/with-ollama "$(MODEL)" env PATH="$$PATH:$(CURDIR)/.tools/whisper-server/bin" $(GOTEST) -p 1 -tags interop -run 'Interop|Real' -v ./plugins/builtin/... ./ui/e2e

vet:
	@.scripts/packages build
	go vet -tags interop $(PACKAGES)
	CGO_ENABLED=0 go vet .

lint: vet ## Run go vet, golangci-lint and actionlint
	@.scripts/conda-tool golangci-lint 'golangci-lint=2.12'
	.tools/golangci-lint/bin/golangci-lint run $(PACKAGES)
	@.scripts/conda-tool actionlint actionlint
	.tools/actionlint/bin/actionlint

bench: $(if $(ARGS),,bench-kernel) ## Print Tomo's speed beside its floors
	@.scripts/packages build desktop test
	go run ./ui/bench $(ARGS)

bench-kernel: ## The part of that which needs no window
	@.scripts/packages test
	CGO_ENABLED=0 go test -tags interop -p 1 -run '^$$' -bench . ./ui/bench ./plugins/builtin/fs ./plugins/builtin/memory

generate: ## Rewrite the generated files, after a change to pluginapi
	go generate ./app/...
