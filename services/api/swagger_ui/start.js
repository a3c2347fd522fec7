SwaggerUIBundle({
  url: "/openapi.json",
  dom_id: "#swagger-ui",
  deepLinking: true,
  defaultModelsExpandDepth: 0,
  // The default would show the document to swagger.io's validator.
  validatorUrl: null,
  // Lets "Try it out" act as whoever is signed in to this browser.
  requestInterceptor(request) {
    const csrf = /(?:^|; )shiguan_csrf=([^;]*)/.exec(document.cookie);
    if (csrf) request.headers["X-CSRF-Token"] = csrf[1];
    return request;
  },
});
