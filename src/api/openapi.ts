import { z } from "zod";
import manifest from "../../package.json" with { type: "json" };
import { HTTP_STATUS_BY_CODE } from "../policy/refusal.ts";
import { CUSTOMER_HEADER, LIMIT_HEADERS, NDJSON, REQUEST_ID_HEADER } from "./headers.ts";
import * as schemas from "./schemas.ts";

export const VERSION: string = manifest.version;

function jsonSchema(schema: z.ZodType): Record<string, unknown> {
  const { $schema: _dialect, ...body } = z.toJSONSchema(schema, { io: "input" });
  return body;
}

function reference(name: string): object {
  return { $ref: `#/components/schemas/${name}` };
}

function json(name: string): Record<string, object> {
  return { "application/json": { schema: reference(name) } };
}

function response(description: string, content: object): object {
  const id = { description: "The caller's, or a new one.", schema: { type: "string" } };
  return { description, headers: { [REQUEST_ID_HEADER]: id }, content };
}

function refusalResponses(): Record<string, object> {
  const byStatus = Map.groupBy(Object.entries(HTTP_STATUS_BY_CODE), ([, status]) => status);
  return Object.fromEntries(
    [...byStatus].map(([status, codes]) => [
      status,
      response(codes.map(([code]) => code).join(", "), json("Refusal")),
    ]),
  );
}

function header(name: string, description: string, schema: z.ZodType): object {
  return { name, in: "header", description, schema: jsonSchema(schema) };
}

function requestIdHeader(): object {
  const description = "Names the call in its answer and its log lines. No site gets it.";
  return header(REQUEST_ID_HEADER, description, schemas.requestId);
}

function limitHeaders(): object[] {
  return Object.entries(schemas.gatewayLimits.shape).map(([field, schema]) =>
    header(
      LIMIT_HEADERS[field as keyof schemas.GatewayLimits],
      `The gateway's own limit on ${field}, which the body can only narrow.`,
      schema,
    ),
  );
}

function post(operationId: string, summary: string, request: string, result: object): object {
  const customer = "The gateway's customer, for logs and rate limits.";
  return {
    post: {
      operationId,
      summary,
      parameters: [
        header(CUSTOMER_HEADER, customer, schemas.customerId),
        requestIdHeader(),
        ...limitHeaders(),
      ],
      requestBody: { required: true, content: json(request) },
      responses: {
        200: response("A result, also when the site answered with an error.", result),
        ...refusalResponses(),
      },
    },
  };
}

function healthPath(): object {
  return {
    get: {
      operationId: "checkHealth",
      summary: "Try every binding, setting and table, without asking a site",
      parameters: [requestIdHeader()],
      responses: {
        200: response("All of them work.", json("Health")),
        401: response("unauthorized", json("Refusal")),
        503: response("unavailable, with a line for each thing to mend.", json("Refusal")),
      },
    },
  };
}

/** Written from the schemas that validate requests, so that the two cannot differ. */
export function openApiDocument(): object {
  const outcome = { oneOf: [reference("FetchResult"), reference("Refusal")] };
  const batchLine = {
    description: "One line of the stream, sent as soon as the URL at this index is ready.",
    allOf: [outcome, jsonSchema(z.object({ index: z.int().min(0) }))],
  };
  return {
    openapi: "3.1.0",
    info: { title: "NodionBot", version: VERSION, description: manifest.description },
    security: [{ apiKey: [] }],
    paths: {
      "/v1/fetch": post("fetchPage", "Fetch one page", "FetchRequest", json("FetchResult")),
      "/v1/fetch/batch": post("fetchBatch", "Fetch pages side by side", "BatchRequest", {
        ...json("BatchResult"),
        [NDJSON]: { schema: reference("BatchLine") },
      }),
      "/health": healthPath(),
    },
    components: {
      securitySchemes: {
        apiKey: { type: "http", scheme: "bearer", description: "API_KEY or SPARE_API_KEY." },
      },
      schemas: {
        FetchRequest: jsonSchema(schemas.fetchRequest),
        BatchRequest: jsonSchema(schemas.batchRequest),
        FetchResult: jsonSchema(schemas.fetchResult),
        BatchResult: {
          type: "object",
          required: ["results"],
          properties: { results: { type: "array", items: outcome } },
        },
        BatchLine: batchLine,
        Health: jsonSchema(schemas.health),
        Refusal: jsonSchema(schemas.refusal),
      },
    },
  };
}
