// Says what the browser lacks. It is a plain script in old syntax, to run where the editor can't.

{
  const NEWER = "Use a current Chrome, Edge or Firefox.";

  /** Whether a module is valid whose one function has these instructions. */
  const runs = (code) => {
    const start = [0, 97, 115, 109, 1, 0, 0, 0, 1, 4, 1, 96, 0, 0, 3, 2, 1, 0];
    const body = [10, code.length + 4, 1, code.length + 2, 0].concat(code, 11);
    return WebAssembly.validate(new Uint8Array(start.concat(body)));
  };

  const drawsWithWebGL2 = () => {
    const gl = document.createElement("canvas").getContext("webgl2");
    const losing = gl.getExtension("WEBGL_lose_context");
    return losing === null || losing.loseContext() === undefined;
  };

  const NEEDS = [
    {
      name: "WebAssembly with SIMD and exceptions",
      // i32.const 0, i8x16.splat, drop; and try, catch_all, end.
      test: () => runs([65, 0, 253, 15, 26]) && runs([6, 64, 25, 11]),
      remedy: `${NEWER} A strict security mode may also have turned it off.`,
    },
    {
      name: "WebGL 2",
      test: drawsWithWebGL2,
      remedy: "Turn on graphics acceleration in the browser's settings, and restart it.",
    },
    {
      name: "Workers, Web Locks and nested CSS",
      test: () => window.Worker && navigator.locks && CSS.supports("selector(& a)"),
      remedy: NEWER,
    },
    {
      name: "Storage for this site",
      test: () => window.indexedDB && window.caches && window.sessionStorage,
      remedy: "Allow this site's cookies and data, and leave any private window.",
    },
  ];

  const passes = (need) => {
    try {
      return Boolean(need.test());
    } catch (_error) {
      return false;
    }
  };

  const explain = (title, lines) => {
    const greeting = document.getElementById("greeting");
    greeting.textContent = "";
    greeting.className = "unsupported";
    greeting.setAttribute("role", "alert");
    greeting.appendChild(document.createElement("h1")).textContent = title;
    for (const line of lines) {
      greeting.appendChild(document.createElement("p")).textContent = line;
    }
  };

  if (location.protocol === "file:") {
    explain("Pliant can't run from a file", [
      "Double-click the program Pliant, beside the folder that this page is in. " +
        "Or put that folder on a web host.",
    ]);
  } else if (window.isSecureContext === false) {
    explain("Pliant needs a secure address", [
      "Browsers keep its storage and your camera from a plain http:// address. " +
        "Open it with https://, or on localhost.",
    ]);
  } else {
    const lacking = NEEDS.filter((need) => !passes(need));
    if (lacking.length > 0) {
      const lines = lacking.map((need) => `${need.name}. ${need.remedy}`);
      explain("This browser lacks something that Pliant needs", lines);
    }
  }
}
