import { queryOptions, useQueries, useQuery } from "@tanstack/react-query";
import { answer, api } from "../api/client";
import { POLL_MS } from "../api/polling";
import { useMay, useVisibleDevices } from "../api/queries";
import type { Device } from "../api/types";

const PLATFORMS: Record<string, string> = { win32: "Windows", linux: "Linux", darwin: "macOS" };

export const platformName = (platform: string) => PLATFORMS[platform] ?? platform;

export const useCapabilityProviders = (enabled = true) =>
  useQuery({
    queryKey: ["providers"],
    queryFn: () => answer(api.GET("/api/v1/providers")),
    refetchInterval: POLL_MS,
    enabled,
  });

export const useKnownGroups = () => [...new Set(useVisibleDevices().data?.flatMap(({ groups }) => groups))].sort();

/** The list of devices leaves this out. A device says what it offers as it connects. */
export const offersOf = ({ id, online }: Device, everyones: boolean) =>
  queryOptions({
    queryKey: ["devices", "offers", id, online],
    queryFn: () => answer(api.GET("/api/v1/devices", { params: { query: { everyones, only: id } } })),
    select: ([device]) => device?.capabilities ?? [],
  });

/** What one device of each kind offers. There may be thousands, and what another adds can be typed. */
export function useKnownCapabilities(): string[] {
  const everyones = useMay()("oversee");
  const devices = useVisibleDevices().data ?? [];
  const kinds = new Map(devices.map((device) => [`${device.platform} ${device.has_display}`, device]));
  const offers = useQueries({ queries: [...kinds.values()].map((device) => offersOf(device, everyones)) });
  return [...new Set(offers.flatMap(({ data }) => data ?? []))].sort();
}
