using Workerd = import "/workerd/workerd.capnp";

const config :Workerd.Config = (
  services = [(name = "main", worker = (
    modules = [
      (name = "worker.js", esModule = embed "../out/workerd/worker.js"),
      (name = "beamkit.wasm", wasm = embed "../out/workerd/beamkit.wasm"),
    ],
    # Early enough to lack FinalizationRegistry.
    compatibilityDate = "2024-09-23",
  ))],
  sockets = [(name = "http", http = (), service = "main")],
);
